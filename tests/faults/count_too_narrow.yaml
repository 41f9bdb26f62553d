types:
  t:
    fields:
      n: u8
      xs: {type: list(u8), size: n, view: true, min_size: 300}
