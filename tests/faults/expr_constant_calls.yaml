constants:
  big: area(2, 3)
functions:
  area:
    params: {rows: u32, columns: u32}
    returns: u64
    value: rows * columns
