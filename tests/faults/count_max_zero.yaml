types:
  window:
    fields:
      rank: {type: u32, max: 0}
      dims: {type: list(dim), size: rank}
