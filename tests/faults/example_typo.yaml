types:
  window:
    fields:
      width: {type: u32, min: 1}
      height: u32
    examples:
      invalid:
        - {width: 0, hieght: 1}
