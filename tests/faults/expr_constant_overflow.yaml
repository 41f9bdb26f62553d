constants:
  big: 1 << (1 << 60)
