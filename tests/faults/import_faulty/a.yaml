types:
  length: {type: u32
