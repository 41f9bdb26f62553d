types:
  colour:
    values: red, green
