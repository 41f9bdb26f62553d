types:
  window:
    fields:
      width: u32
    examples:
      - {width: 1}
