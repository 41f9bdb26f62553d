prefix: board
imports: [bus.yaml]

types:
  display:
    fields:
      bus: i2c
      rows: {type: u8, one_of: [32, 64], default: 64}
