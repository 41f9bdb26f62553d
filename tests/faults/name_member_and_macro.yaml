prefix: p
constants:
  n: 1
types:
  s:
    fields: {P_N: u8}
