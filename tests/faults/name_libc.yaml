prefix: size
types:
  t:
    fields: {}
