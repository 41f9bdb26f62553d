types:
  extent:
    fields: {height: u32, width: u32}
  conv:
    fields:
      a: u32
      b: u32
      kernel: extent
    invariants:
      - >-
        a > 0 and
        kernel.hieght > 0 and
        b > 0
