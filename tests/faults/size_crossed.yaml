types:
  window:
    fields:
      name: {type: string, min_size: 9, max_size: 8}
