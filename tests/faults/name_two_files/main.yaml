prefix: p
imports: [other.yaml]
types:
  shape:
    fields: {rows: u8}
