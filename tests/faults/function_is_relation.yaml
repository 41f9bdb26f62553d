types:
  window:
    fields:
      width: u32
      height: u32
      name: string
    functions:
      wide:
        rules: [width > height]
