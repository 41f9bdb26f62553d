constants:
  gen_h: 1
