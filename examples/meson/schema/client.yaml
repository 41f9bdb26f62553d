prefix: net
imports: [endpoint.yaml]

types:
  client:
    fields:
      remote: endpoint
      retries: {type: u8, max: 10, default: 3}
