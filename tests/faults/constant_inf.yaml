constants:
  limit: inf
