types:
  window: {type: u8}
  fields:
    width: u32
