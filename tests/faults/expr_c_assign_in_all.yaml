types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - all(n = 1 for n in xs)
