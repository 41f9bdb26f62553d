types:
  extent:
    fields: {height: u32, width: u32}
  conv:
    fields:
      kernel: extent
      height: u32
    invariants:
      - kernel->height > 0
