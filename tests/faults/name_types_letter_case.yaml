types:
  foo:
    variants: {a: u8, b: u8}
  FOO:
    variants: {a: u8, b: u8}
