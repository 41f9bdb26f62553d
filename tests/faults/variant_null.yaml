types:
  choice:
    variants:
      none:
      some: u8
