types:
  s:
    fields:
      a-b: u8
      a_b: u8
