types:
  window:
    fields:
      width: {type: u32, c_name: my width}
