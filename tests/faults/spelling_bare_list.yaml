types:
  window:
    fields:
      value: list
