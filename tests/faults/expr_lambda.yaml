types:
  conv:
    fields:
      a: u32
    invariants:
      - >-
        (lambda: a) > 0
