types:
  conv:
    fields:
      a: u32
      b: u32
    invariants:
      - a ** 0.5 > b
