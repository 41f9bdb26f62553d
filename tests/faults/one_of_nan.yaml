types:
  window:
    fields:
      ratio: {type: f64, one_of: [0, .nan]}
