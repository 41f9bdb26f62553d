types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - all(pair > 0 for pair in zip(xs, xs))
