types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - all(item > 0 for item in xs) and item > 0
