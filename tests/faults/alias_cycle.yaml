types:
  a: {type: b}
  b: {type: a}
  c: {fields: {a: a}}
