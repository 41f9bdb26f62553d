types:
  conv:
    fields:
      a: u32
      flag: bool
    invariants:
      - flag => a > 0
