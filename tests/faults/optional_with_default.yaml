types:
  window:
    fields:
      width: {type: u32, optional: true, default: 1}
