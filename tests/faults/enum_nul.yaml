types:
  colour:
    values: ["a\0b"]
