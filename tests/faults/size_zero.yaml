types:
  window:
    fields:
      name: {type: list(u8), max_size: 0}
