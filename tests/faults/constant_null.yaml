constants:
  limit:
