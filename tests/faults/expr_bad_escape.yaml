types:
  conv:
    fields:
      d: dim
      name: string
    invariants:
      - name == "\d"
