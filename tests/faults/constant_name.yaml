constants:
  max-rank: 8
