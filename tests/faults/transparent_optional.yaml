types:
  maybe:
    transparent: true
    fields: {a: {type: u8, optional: true}}
