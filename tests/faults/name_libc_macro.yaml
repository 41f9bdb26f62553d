prefix: int
constants:
  max: 1
