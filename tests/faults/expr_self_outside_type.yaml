functions:
  f:
    params: {a: u32, x: f32}
    returns: u32
    value: self.a
