types:
  s:
    fields:
      name: {type: cstring, default: "a\0b"}
