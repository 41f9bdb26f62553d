types:
  conv:
    fields:
      d: dim
    invariants:
      - d is not None
