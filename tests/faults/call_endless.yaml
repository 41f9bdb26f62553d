functions:
  twice:
    params: {n: u64}
    returns: u64
    value: sum(i % 2 for i in range(n))
    examples:
      - {args: {n: 1000000000000}, gives: 500000000000}
