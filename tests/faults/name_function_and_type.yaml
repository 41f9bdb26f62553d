types:
  a:
    fields: {}
    functions:
      b: {returns: u8, value: 1}
  a_b:
    fields: {}
