types:
  window:
    fields:
      value: window*
