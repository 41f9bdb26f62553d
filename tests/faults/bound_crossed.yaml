types:
  window:
    fields:
      width: {type: u32, min: 9, max: 1}
