types:
  pad_mode: {values: [valid, same]}
functions:
  f:
    params: {a: u32, x: f32}
    let:
      chosen: >-
        "valid" if a > 0 else "smae"
    returns: pad_mode
    value: chosen
