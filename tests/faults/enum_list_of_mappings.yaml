types:
  colour:
    values:
      - red: 1
