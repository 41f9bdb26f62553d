constants: {limit: 8}
types:
  window:
    fields:
      width: {type: u32, default: limt}
