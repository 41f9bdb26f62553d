types:
  window:
    fields:
      width: u32
      height: u32
      name: string
    relations:
      wide:
        rules: [width > height]
        returns: bool
