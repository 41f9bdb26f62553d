types:
  pad_mode: {values: [valid, same]}
  conv:
    fields:
      mode: pad_mode
    invariants:
      - mode == valid
