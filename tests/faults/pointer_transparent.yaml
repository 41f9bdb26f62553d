types:
  s:
    transparent: true
    fields: {data: pointer}
