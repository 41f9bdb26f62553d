types:
  colour:
    values: {red: 0x80000000}
