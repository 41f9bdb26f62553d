types:
  conv:
    fields:
      a: u32
      b: u32
      flag: bool
    invariants:
      - >-
        (flag ? a : b) > 0
