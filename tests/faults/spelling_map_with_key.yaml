types:
  window:
    fields:
      value: map(string, u32)
