types:
  s:
    fields:
      x: {type: u8, optional: true}
      has_x: bool
