types:
  colour:
    values:
      - red
      -
