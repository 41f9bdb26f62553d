types:
  conv:
    fields:
      height: u32
    invariants:
      - hieght > 0 and height > 0
