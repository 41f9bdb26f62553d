types:
  t: {type: u8, above: 255}
