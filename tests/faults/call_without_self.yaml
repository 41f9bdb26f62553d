types:
  window:
    fields:
      width: u32
      height: u32
    relations:
      wide:
        rules: [width > height]
        examples:
          - {fails: INVALID}
