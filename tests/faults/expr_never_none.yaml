types:
  conv:
    fields:
      a: u32
    invariants:
      - a is None
