types:
  t:
    unknown_keys: ignore
    transparent: true
    fields: {a: u8}
