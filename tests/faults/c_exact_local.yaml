types:
  t: {base: u8, values: {one: {c_exact: value}}}
