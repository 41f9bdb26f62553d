types:
  t: {type: i32, above: 1, below: 2}
