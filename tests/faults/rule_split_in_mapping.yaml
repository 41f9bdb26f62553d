types:
  window:
    fields:
      width: u32
      height: u32
      name: string
    invariants:
      - {rule: min(width, height) > 0, message: empty}
