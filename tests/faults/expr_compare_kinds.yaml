types:
  conv:
    fields:
      a: u32
      name: string
    invariants:
      - name == a
