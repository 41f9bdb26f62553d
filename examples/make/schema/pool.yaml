prefix: nn
imports: [window.yaml]

types:
  pool:
    fields:
      window: window
    invariants:
      - window.stride <= window.size
