types:
  window:
    fields:
      width: {type: u32, default: null}
