types:
  window:
    fields:
      size:
        type: {fields: {}}
