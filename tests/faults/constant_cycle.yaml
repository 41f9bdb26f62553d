constants:
  a: b + 1
  b: a * 2
  c: b
