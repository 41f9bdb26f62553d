types:
  window:
    fields:
      width: {type: u32, min: 1}
    examples:
      invalid:
        - {width: 1}
