functions:
  f:
    params: {a: u32, x: f32}
    let: {first: second + 1, second: a}
    returns: u32
    value: first
