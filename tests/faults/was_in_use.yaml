types:
  t:
    fields:
      a: {type: u8, was: [b]}
      b: u8
