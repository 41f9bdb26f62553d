types:
  window:
    fields:
      name: {type: string, max: 8}
