functions:
  twice:
    params: {n: map(u8)}
    returns: u64
    value: 2 * len(n)
