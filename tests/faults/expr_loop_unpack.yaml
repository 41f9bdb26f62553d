types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - all(i > n for i, n in xs)
