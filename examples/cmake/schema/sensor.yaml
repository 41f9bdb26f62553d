prefix: board
imports: [bus.yaml]

types:
  sensor:
    fields:
      bus: i2c
      samples_per_second: {type: u16, min: 1, default: 10}
    invariants:
      - rule: samples_per_second * 64 <= bus.kilohertz * 1000
        message: the bus is too slow for this many samples
