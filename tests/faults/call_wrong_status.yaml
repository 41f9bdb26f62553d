functions:
  twice:
    params: {n: u8}
    returns: u8
    value: 2 * n
    examples:
      - {args: {n: 200}, fails: INVALID}
