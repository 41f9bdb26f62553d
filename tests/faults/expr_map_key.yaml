types:
  conv:
    fields:
      attrs: map(u32)
    invariants:
      - attrs[0] > 0
