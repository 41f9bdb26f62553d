types:
  window:
    fields:
      dims: {type: list(dim), size: dims}
