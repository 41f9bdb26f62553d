types:
  shape:
    fields:
      rank: {type: u32, max: 4}
      dims: {type: list(dim), size: rank}
  conv:
    fields:
      a: u32
      xs: list(u32)
    invariants:
      - shape(rank=a, dims=xs).rank > 0
