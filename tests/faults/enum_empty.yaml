types:
  colour: {values: []}
