types:
  window:
    fields:
      value: u8[]
