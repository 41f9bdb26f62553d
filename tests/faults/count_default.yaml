types:
  window:
    fields:
      rank: {type: u32, max: 8, default: 2}
      dims: {type: list(dim), size: rank}
