types:
  window:
    fields:
      width: {type: u32, doc: Columns, not counting padding, at most 9, min: 1}
