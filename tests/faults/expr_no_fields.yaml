types:
  conv:
    fields:
      a: u32
    invariants:
      - a.height > 0
