constants:
  max_rank: 8
  most: max_rnak
