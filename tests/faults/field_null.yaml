types:
  window:
    fields:
      width:
