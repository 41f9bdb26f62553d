types:
  window:
    fields:
      width: u32
      height: u32
    relations:
      wide:
        rules: [width > height]
        examples:
          - {self: {width: 2, height: 1}, gives: true}
