types:
  window:
    fields:
      value: u32?
