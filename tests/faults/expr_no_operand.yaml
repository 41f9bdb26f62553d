types:
  conv:
    fields:
      a: u32
    invariants:
      - a > 0 and
