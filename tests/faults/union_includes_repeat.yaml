types:
  a: {variants: {x: u8}}
  b: {includes: [a], variants: {x: u8}}
