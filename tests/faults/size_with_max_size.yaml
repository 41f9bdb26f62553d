types:
  window:
    fields:
      name: {type: string, size: 4, max_size: 8}
