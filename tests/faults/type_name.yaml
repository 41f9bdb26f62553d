types:
  my-type: {fields: {}}
