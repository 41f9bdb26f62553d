types:
  window:
    fields:
      value: int
