types:
  window:
    fields:
      rank: {type: u32, max: 8}
      front: {type: list(u8), size: rank, default: [0, 0]}
      back: {type: list(u8), size: rank, default: [0]}
