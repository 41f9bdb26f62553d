types:
  t:
    fields:
      a: {type: u8, c_exact: int}
