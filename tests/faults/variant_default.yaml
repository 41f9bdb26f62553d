types:
  choice:
    variants:
      a: {type: u8, default: 1}
