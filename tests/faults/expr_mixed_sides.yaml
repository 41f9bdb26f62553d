types:
  conv:
    fields:
      a: u32
      flag: bool
      name: string
    invariants:
      - (a if flag else name) == a
