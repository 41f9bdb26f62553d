prefix: nn
imports: [window.yaml]

types:
  conv:
    fields:
      window: window
      filters: {type: u32, min: 1}
      groups: {type: u32, min: 1, default: 1}
    invariants:
      - filters % groups == 0
