constants:
  zeros: "[0] * 1000000000000"
