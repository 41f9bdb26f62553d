imports: [a.yaml, b.yaml]
types:
  box: {fields: {side: length}}
