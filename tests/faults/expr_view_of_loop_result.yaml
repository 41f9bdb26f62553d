types:
  word: {type: string, max_size: 4}
  bag: {fields: {names: {type: list(string), max_size: 3}}}
functions:
  name: {params: {i: u8}, returns: word, value: '"a" if i == 0 else "b"'}
  distinct:
    returns: bool
    value: unique(bag(names=[name(i) for i in range(2)]).names)
