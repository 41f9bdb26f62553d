types:
  window:
    fields:
      rows: list(list(u8))
