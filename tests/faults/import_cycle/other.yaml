imports: [main.yaml]
types:
  b: {fields: {a: a}}
