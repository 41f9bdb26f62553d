types:
  conv:
    fields:
      a: u32
      b: u32
    invariants:
      - a / b > 1
