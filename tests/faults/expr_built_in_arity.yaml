types:
  conv:
    fields:
      a: u32
    invariants:
      - ceil_div(a) > 0
