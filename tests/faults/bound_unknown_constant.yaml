constants: {max_rank: 8}
types:
  window:
    fields:
      rank: {type: u32, max: max_rnk}
      dims: {type: list(dim), size: rank}
