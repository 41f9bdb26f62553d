types:
  row: {type: list(row)}
