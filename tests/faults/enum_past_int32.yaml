types:
  colour:
    values: {red: 2147483647, green: }
