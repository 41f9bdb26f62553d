types:
  window:
    fields:
      width: {type: u32, optinal: true}
    invariants:
      - width is None or width > 0
