types:
  conv:
    fields:
      a: u32
      flag: bool
    invariants:
      - (1if flag else 2) > a
