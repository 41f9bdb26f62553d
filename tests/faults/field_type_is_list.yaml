types:
  window:
    fields:
      sizes: [u32]
