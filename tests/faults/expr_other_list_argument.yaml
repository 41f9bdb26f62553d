types:
  conv:
    fields:
      ys: list(i64)
    invariants:
      - total(ys) > 0
functions:
  total:
    params: {items: list(u32)}
    returns: u64
    value: sum(items)
