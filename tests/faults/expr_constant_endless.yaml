constants:
  big: sum(range(1000000000000000000))
