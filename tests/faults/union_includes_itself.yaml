types:
  a: {includes: [b]}
  b: {includes: [a], variants: {x: u8}}
