functions:
  twice:
    params: [n]
    returns: u8
    value: 2 * n
