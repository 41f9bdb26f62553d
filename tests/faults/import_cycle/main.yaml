imports: [other.yaml]
types:
  a: {fields: {}}
