types:
  conv:
    fields:
      a: u32
      b: u32
    invariants:
      - ceildiv(a, b) > 0
