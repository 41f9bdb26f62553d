types:
  length: {type: f32}
