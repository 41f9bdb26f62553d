types:
  window:
    fields:
      width: u32
      invariants:
        - width > 0
