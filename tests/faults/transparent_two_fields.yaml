types:
  pair:
    transparent: true
    fields: {a: u8, b: u8}
