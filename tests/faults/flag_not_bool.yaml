types:
  pair:
    readonly: maybe
    fields: {}
