types:
  window:
    fields:
      value: float
