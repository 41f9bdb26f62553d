types:
  row: {fields: {cells: {type: list(f64), size: 1024}}}
  grid: {fields: {id: u8, rows: {type: list(row), size: 1024}}}
  pair: {fields: {a: grid, b: grid}}
