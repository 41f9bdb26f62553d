constants: {limit: 300}
types:
  window:
    fields:
      width: {type: u8, max: limit}
