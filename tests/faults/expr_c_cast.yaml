types:
  conv:
    fields:
      a: u32
    invariants:
      - (u64) a > 0
