types:
  window:
    fields:
      width: {type: u32, min: 1}
    examples:
      valid:
        - {width: 0}
