functions:
  f:
    params: {a: u32, x: f32}
    let: {two-a: 2 * a}
    returns: u32
    value: two_a
