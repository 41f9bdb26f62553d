types:
  window:
    fields:
      rank: {type: u32, max: 8, optional: true}
      dims: {type: list(dim), size: rank}
