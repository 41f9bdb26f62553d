functions:
  even: {params: {n: u8}, returns: bool, value: n == 0 or odd(n - 1)}
  odd:
    params: {n: u8}
    returns: bool
    value: n != 0 and even(n - 1)
    examples: [{args: {n: 3}, gives: true}]
