types:
  a: {fields: {}}
  a: {fields: {x: u8}}
