functions:
  twice:
    2 * n
