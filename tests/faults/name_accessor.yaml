types:
  s:
    fields:
      x: list(u8)
      x_at: u8
