types:
  conv:
    fields:
      a: u32
      name: string
    invariants:
      - >-
        "a" in name
