types:
  t: {base: u8, values: {a: 256}}
