types:
  a: {fields: {b: b}}
  b: {fields: {c: {type: list(c), max_size: 2}}}
  c: {variants: {a: a, none: void}}
