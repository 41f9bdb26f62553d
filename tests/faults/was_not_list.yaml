types:
  t:
    variants:
      a: {type: u8, was: b}
