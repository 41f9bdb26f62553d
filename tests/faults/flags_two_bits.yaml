types:
  t: {flags: {a: 1, b: 3}}
