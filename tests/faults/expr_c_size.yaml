types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - xs.size > 0
