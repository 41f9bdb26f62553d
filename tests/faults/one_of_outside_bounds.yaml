types:
  window:
    fields:
      width: {type: u32, max: 3, one_of: [4, 8]}
