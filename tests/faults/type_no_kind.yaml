types:
  window:
    doc: A window.
