types:
  colour:
    values: {red: 1, green: 0, blue: }
