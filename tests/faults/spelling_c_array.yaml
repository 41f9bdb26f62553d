types:
  window:
    fields:
      value: float[4]
