imports: [nowhere.yaml]
types:
  a: {fields: {b: from_nowhere}}
