functions:
  twice:
    params: {n: u8}
    value: 2 * n
