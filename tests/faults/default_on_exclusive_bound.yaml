types:
  t: {type: f32, above: 0, default: 0}
