types:
  s:
    fields: {name: cstring}
functions:
  f:
    params: {text: string}
    returns: u64
    value: len(s(name=text).name)
