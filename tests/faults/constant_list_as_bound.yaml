constants:
  sizes: [1, 2]
types:
  small: {type: u8, max: sizes}
