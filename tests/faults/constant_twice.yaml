constants:
  limit: 8
  limit: 9
