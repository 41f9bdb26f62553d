types:
  window:
    fields:
      width: {type: u8, max: 256}
