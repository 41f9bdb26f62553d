types:
  conv:
    fields:
      x: f32
      xs: list(u32)
    invariants:
      - xs[x] > 0
