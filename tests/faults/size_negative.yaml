types:
  window:
    fields:
      name: {type: string, min_size: -1}
