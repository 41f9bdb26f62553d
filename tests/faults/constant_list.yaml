constants:
  limits: [1, [2]]
