types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - n > 0 for n in xs
