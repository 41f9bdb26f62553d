types:
  conv:
    fields:
      name: string
    invariants:
      - name == “abc”
