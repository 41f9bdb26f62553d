types:
  port: {type: u16, optional: true}
