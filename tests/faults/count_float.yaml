types:
  t:
    fields:
      n: {type: f32, max: 4}
      xs: {type: list(u8), size: n}
