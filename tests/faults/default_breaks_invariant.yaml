types:
  range:
    fields: {low: {type: u8, default: 0}, high: {type: u8, default: 0}}
    invariants: [low < high]
  dial: {fields: {range: {type: range, default: {}}}}
  panel: {fields: {dial: {type: dial, default: {}}}}
