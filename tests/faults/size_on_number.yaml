types:
  window:
    fields:
      width: {type: u32, max_size: 8}
