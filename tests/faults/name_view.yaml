types:
  row:
    fields: {}
  row_list:
    fields: {rows: list(row)}
