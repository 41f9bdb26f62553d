types:
  a: {fields: {}}
  b: {type: a}
