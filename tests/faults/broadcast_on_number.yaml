types:
  t:
    fields:
      a: {type: u8, broadcast: true}
