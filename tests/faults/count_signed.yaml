types:
  window:
    fields:
      rank: {type: i32, max: 8}
      dims: {type: list(dim), size: rank}
      steps: {type: list(u8), size: rank}
