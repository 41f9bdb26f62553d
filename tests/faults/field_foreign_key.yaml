types:
  window:
    fields:
      name: {type: string, maxLength: 8}
