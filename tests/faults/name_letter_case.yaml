types:
  e:
    values: [foo, FOO]
