types:
  conv:
    fields:
      a: u32
    invariants:
      - a in [1, "two"]
