types:
  window:
    fields:
      width: u32
      width: u16
