types:
  conv:
    fields:
      a: u32
      b: u32
    invariants:
      - total([a] * b) > 0
functions:
  total:
    params: {items: list(u32)}
    returns: u64
    value: sum(items)
