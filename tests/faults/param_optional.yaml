functions:
  twice:
    params: {n: {type: u8, optional: true}}
    returns: u8
    value: 2 * n
