imports: [a.yaml]
types:
  box: {fields: {side: length}}
