types:
  dim: {fields: {}}
