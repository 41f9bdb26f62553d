constants:
  verbose: true
