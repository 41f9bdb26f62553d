types:
  a: {variants: {x: u8}, invariants: [x > 0]}
  b: {includes: [a]}
