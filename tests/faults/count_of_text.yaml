types:
  window:
    fields:
      length: {type: u32, max: 8}
      name: {type: string, size: length}
