types:
  conv:
    fields:
      x: f32
    invariants:
      - x < 1e999
