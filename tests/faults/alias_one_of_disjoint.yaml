types:
  even: {type: u8, one_of: [2, 4]}
  code:
    fields:
      first: {type: even, one_of: [1, 3]}
