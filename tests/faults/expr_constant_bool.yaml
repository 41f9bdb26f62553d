constants:
  yes_or_no: 1 < 2
