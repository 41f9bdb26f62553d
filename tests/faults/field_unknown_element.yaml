types:
  window:
    fields:
      sizes: list(u33)
