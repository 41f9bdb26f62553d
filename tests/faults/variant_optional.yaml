types:
  choice:
    variants:
      a: {type: u8, optional: true}
