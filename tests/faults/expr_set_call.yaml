types:
  conv:
    fields:
      xs: list(u32)
    invariants:
      - len(set(xs)) == len(xs)
