types:
  window:
    fields:
      sizes: {type: map(u8), max_size: 4, view: false}
