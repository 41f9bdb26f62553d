types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - max(n for n in xs, default=0) > 0
