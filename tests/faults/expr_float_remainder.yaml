types:
  conv:
    fields:
      x: f32
    invariants:
      - x % 2 == 0
