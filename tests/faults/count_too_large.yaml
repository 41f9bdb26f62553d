types:
  samples:
    fields:
      n: {type: u32, max: 1000000}
      values: {type: list(u32), size: n}
