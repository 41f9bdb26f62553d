constants: {limit: 8}
types:
  window:
    fields:
      width: limit
