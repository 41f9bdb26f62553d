types:
  window:
    fields:
      width: u32
      height: u32
    relations:
      wide:
        rules: [width > height]
        examples:
          - {self: {width: 1, height: 2}}
