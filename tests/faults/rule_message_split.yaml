types:
  window:
    fields:
      width: u32
      height: u32
      name: string
    invariants:
      - {rule: width > 0, message: too narrow, try again}
