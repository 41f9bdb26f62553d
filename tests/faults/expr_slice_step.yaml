types:
  conv:
    fields:
      a: u32
      xs: list(u32)
    invariants:
      - len(xs[::a]) > 0
