types:
  t: {c_exact: value, fields: {}}
