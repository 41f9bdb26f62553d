prefix: net

types:
  endpoint:
    doc: One end of a connection.
    fields:
      host: {type: string, min_size: 1, max_size: 253}
      port: {type: u16, min: 1, default: 80}
