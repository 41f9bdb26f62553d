types:
  u:
    variants:
      int: u8
      int_: u8
