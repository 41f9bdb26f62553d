prefix: p
constants:
  s_init: 1
types:
  s:
    fields: {}
