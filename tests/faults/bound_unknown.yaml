types:
  window:
    fields:
      width: {type: dim, min: unknown}
