types:
  window:
    fields:
      rank: u32
      dims: {type: list(dim), size: rank}
