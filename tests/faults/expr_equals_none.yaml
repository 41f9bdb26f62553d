types:
  conv:
    fields:
      limit: {type: u32, optional: true}
    invariants:
      - limit == None
