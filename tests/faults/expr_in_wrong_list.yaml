types:
  conv:
    fields:
      xs: list(u32)
      name: string
    invariants:
      - name in xs
