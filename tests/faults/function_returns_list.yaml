functions:
  twice:
    returns: list(u8)
    value: '[1, 2]'
