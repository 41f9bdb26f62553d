types:
  s:
    fields:
      data: {type: pointer, default: 0x1000}
