types:
  t: {base: u8, flags: {a: 0x80, b: }}
