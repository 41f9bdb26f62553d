types:
  t:
    unknown_keys: skip
    fields: {a: u8}
