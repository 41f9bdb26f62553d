functions:
  twice:
    params: {n: u8}
    returns: u8
    value: 2 * n
    examples:
      - {args: {m: 2}, gives: 4}
