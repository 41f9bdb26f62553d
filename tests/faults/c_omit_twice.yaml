types:
  s:
    fields: {}
    omit: [hash]
    c: {omit: [clone]}
