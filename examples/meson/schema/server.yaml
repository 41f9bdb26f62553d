prefix: net
imports: [endpoint.yaml]

types:
  server:
    fields:
      listen: endpoint
      workers: {type: u8, min: 1, default: 4}
