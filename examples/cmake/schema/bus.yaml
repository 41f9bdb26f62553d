prefix: board

types:
  i2c:
    doc: Where a chip is on the I2C bus.
    fields:
      address: {type: u8, min: 8, max: 119}
      kilohertz: {type: u16, one_of: [100, 400, 1000], default: 100}
