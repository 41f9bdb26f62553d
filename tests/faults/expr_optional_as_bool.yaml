types:
  conv:
    fields:
      limit: {type: u32, optional: true}
    invariants:
      - not limit
