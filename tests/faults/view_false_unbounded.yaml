types:
  window:
    fields:
      name: {type: string, view: false}
