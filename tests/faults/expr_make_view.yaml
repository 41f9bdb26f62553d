types:
  borrowed:
    fields: {items: list(u32)}
  conv:
    fields:
      xs: list(u32)
    invariants:
      - len(borrowed(items=xs[::2]).items) > 0
