types:
  conv:
    fields:
      a: u32
    invariants:
      - all(i > 0 for i in a)
