types:
  colour:
    values:
      red: The warm one.
