types:
  window:
    fields: {}
    variants: {a: u8}
