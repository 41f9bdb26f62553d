types:
  conv:
    fields:
      d: dim
    invariants:
      - d is unknown
