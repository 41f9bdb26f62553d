constants:
  - limit: 8
