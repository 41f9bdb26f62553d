types:
  conv:
    fields:
      a: u32
      b: u32
    invariants:
      - area(a, b, rows=a) > 0
functions:
  area:
    params: {rows: u32, columns: u32}
    returns: u64
    value: rows * columns
