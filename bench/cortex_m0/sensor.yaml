types:
  mode:
    values: [single, burst, continuous]

  config:
    fields:
      mode: {type: mode, default: single}
      period_ms: {type: u32, min: 10, max: 60000}
      low: i32
      high: i32
      channels: {type: list(u32), max_size: 4, max: 15}
    invariants:
      - low < high
