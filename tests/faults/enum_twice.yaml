types:
  colour: {values: [red, green, red]}
