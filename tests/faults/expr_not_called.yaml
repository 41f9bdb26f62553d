types:
  conv:
    fields:
      a: u32
    invariants:
      - area > 0
functions:
  area:
    params: {rows: u32, columns: u32}
    returns: u64
    value: rows * columns
