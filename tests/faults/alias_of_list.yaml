types:
  sizes: {type: list(u32)}
