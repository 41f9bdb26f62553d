types:
  conv:
    fields:
      a: u32
      b: u32
    invariants:
      - min(a, b > 0
