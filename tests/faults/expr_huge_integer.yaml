types:
  conv:
    fields:
      a: u32
    invariants:
      - a < 18446744073709551616
