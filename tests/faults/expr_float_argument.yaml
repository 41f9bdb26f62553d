types:
  conv:
    fields:
      b: u32
      x: f32
    invariants:
      - area(x, b) > 0
functions:
  area:
    params: {rows: u32, columns: u32}
    returns: u64
    value: rows * columns
