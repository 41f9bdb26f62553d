types:
  window:
    fields:
      width: u32
      height: u32
      name: string
    invariants:
      - message: too narrow
