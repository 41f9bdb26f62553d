types:
  conv:
    fields:
      a: u32
      flag: bool
    invariants:
      - flag + 1 > a
