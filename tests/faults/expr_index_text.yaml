types:
  conv:
    fields:
      a: u32
      name: string
    invariants:
      - name[0] == "ab"
