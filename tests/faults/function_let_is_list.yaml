functions:
  twice:
    params: {n: u8}
    let:
      both: [n, n]
    returns: u8
    value: sum(both)
