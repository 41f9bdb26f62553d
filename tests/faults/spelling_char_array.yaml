types:
  window:
    fields:
      value: char[16]
