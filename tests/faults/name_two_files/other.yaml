prefix: p
types:
  shape:
    fields: {rows: u8}
