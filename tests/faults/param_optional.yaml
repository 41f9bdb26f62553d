functions:
  total:
    params: {xs: {type: list(u8), optional: true}}
    returns: u64
    value: sum(xs)
