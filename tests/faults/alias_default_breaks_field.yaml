types:
  port: {type: u16, default: 80}
  host:
    fields:
      admin: {type: port, min: 1024}
