types:
  port: {type: u16, min: 1, default: 0}
  host: {fields: {a: port, b: port}}
