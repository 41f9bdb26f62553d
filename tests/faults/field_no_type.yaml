types:
  window:
    fields:
      width: {min: 1}
