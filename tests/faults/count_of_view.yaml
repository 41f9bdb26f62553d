types:
  window:
    fields:
      rank: {type: u32, max: 8}
      dims: {type: list(dim), size: rank, view: true}
