types:
  window:
    fields:
      rank: {type: u32, min: 1, max: 8}
      front: {type: list(u8), size: rank, default: []}
