types:
  extent:
    fields: {height: u32, width: u32}
  conv:
    fields:
      a: u32
      kernel: extent
    invariants:
      - kernel == extent(height=a)
