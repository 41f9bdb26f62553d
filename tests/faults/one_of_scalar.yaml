types:
  window:
    fields:
      width: {type: u32, one_of: 4}
