types:
  s:
    fields: {}
    functions:
      init: {returns: u8, value: 1}
