types:
  t:
    fields:
      n: {type: i32, max: -1}
      xs: {type: list(u8), size: n, view: true}
