types:
  table:
    fields: {entries: map(u32)}
  conv:
    fields:
      attrs: map(u32)
    invariants:
      - len(table(entries=attrs).entries) > 0
