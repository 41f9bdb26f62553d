types:
  window:
    fields:
      ratio: {type: f32, default: 1,5}
