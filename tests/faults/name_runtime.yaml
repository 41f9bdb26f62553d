prefix: shapec
types:
  error:
    fields: {}
