functions:
  twice:
    params: {n: {type: u8, default: -1}}
    returns: u8
    value: 2 * n
