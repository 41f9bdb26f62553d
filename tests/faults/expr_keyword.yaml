types:
  conv:
    fields:
      a: u32
      from: u32
    invariants:
      - from < a
