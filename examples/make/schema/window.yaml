prefix: nn

types:
  window:
    doc: A square window that slides over an image.
    fields:
      size: {type: u32, min: 1}
      stride: {type: u32, min: 1, default: 1}
