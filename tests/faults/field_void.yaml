types:
  window:
    fields:
      nothing: void
