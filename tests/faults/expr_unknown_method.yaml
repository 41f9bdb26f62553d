types:
  extent:
    fields: {height: u32, width: u32}
  conv:
    fields:
      kernel: extent
    invariants:
      - kernel.volume() > 0
