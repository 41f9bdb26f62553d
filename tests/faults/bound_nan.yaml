types:
  window:
    fields:
      ratio: {type: f32, max: .nan}
