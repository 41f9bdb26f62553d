types:
  window:
    fields:
      width: {type: u32, max: 2.5}
