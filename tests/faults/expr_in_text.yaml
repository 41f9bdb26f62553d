types:
  conv:
    fields:
      mode: bool
      name: string
    invariants:
      - >-
        mode in name
