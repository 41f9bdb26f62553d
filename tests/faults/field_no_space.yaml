types:
  window:
    fields:
      width: {type:u32}
