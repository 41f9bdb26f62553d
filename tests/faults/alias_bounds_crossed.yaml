types:
  digit: {type: u8, max: 9}
  code:
    fields:
      first: {type: digit, min: 10}
