types:
  port: u16
