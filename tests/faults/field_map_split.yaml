types:
  window:
    fields:
      sizes: {type: map(string, u32)}
