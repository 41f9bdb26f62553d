types:
  extent:
    fields: {height: u32, width: u32}
  conv:
    fields:
      a: u32
      b: u32
      kernel: extent
    invariants:
      - kernel == extent(a, b)
