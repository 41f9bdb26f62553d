types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - len([xs]) > 0
