constants:
  2pi: 6.28
