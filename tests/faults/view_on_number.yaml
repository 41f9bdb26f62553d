types:
  window:
    fields:
      width: {type: u32, view: true}
