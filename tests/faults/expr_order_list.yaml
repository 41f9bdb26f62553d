types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - xs > 0
