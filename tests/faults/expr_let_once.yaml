functions:
  f:
    params: {a: u32, x: f32}
    let:
      half: a / 2
      more: half + 1
    requires: [half > 0]
    returns: u32
    value: half + more
