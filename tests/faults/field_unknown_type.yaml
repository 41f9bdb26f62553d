types:
  window:
    fields:
      shape: windw
    invariants:
      - shape.width > 0
