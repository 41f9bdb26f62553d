types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - sum(n > 0 for n in xs) > 1
