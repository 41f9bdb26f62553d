types:
  conv:
    fields:
      a: u32
      flag: bool
    invariants:
      - a > 0 if flag
