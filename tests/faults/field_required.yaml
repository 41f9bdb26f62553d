types:
  window:
    fields:
      width: {type: u32, required: true}
