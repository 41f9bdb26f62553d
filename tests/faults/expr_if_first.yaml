types:
  conv:
    fields:
      a: u32
      flag: bool
    invariants:
      - if flag then a > 0
