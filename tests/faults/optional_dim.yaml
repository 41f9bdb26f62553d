types:
  window:
    fields:
      width: {type: dim, optional: true}
