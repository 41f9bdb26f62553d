types:
  conv:
    fields:
      a: u32
      b: u32
    invariants:
      - sum(a, b) > 0
