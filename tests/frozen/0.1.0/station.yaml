prefix: lab
imports: [units.yaml]

types:
  grid:
    readonly: true
    fields:
      axes: {type: u8, max: max_axes}
      extent: {type: list(dim), size: axes}
      margin: {type: list(u16), size: axes}
    invariants:
      - all(2 * m <= e for m, e in zip(margin, extent))
    relations:
      holds:
        params: {at: list(u32)}
        rules:
          - len(at) == axes
          - all(i < e for i, e in zip(at, extent))
        examples:
          - {self: {extent: [4], margin: [0]}, args: {at: [4]}, fails: INVALID}
    functions:
      cells:
        let: {inner: "[e - 2 * m for m, e in zip(margin, extent)]"}
        requires:
          - {rule: all(e > 0 for e in extent), if_unknown: pass}
        returns: dim
        value: prod(inner)
        examples:
          - {self: {extent: [4, 5], margin: [1, 0]}, gives: 10}

  row:
    transparent: true
    fields:
      cells: {type: list(f32), max_size: 4}

  reading:
    variants:
      none: void
      count: u64
      offset: i64
      level: f64
      raw: bytes
      rows: list(row)
      group: map(reading)

  station:
    fields:
      label: {type: string, min_size: 1, max_size: max_label}
      note: {type: string, optional: true}
      unit: {type: unit, default: metre}
      charge: percent
      enabled: {type: bool, default: true}
      grid: {type: grid, view: true}
      last: {type: reading, default: none}
    invariants:
      - rule: enabled or last.kind == "none"
        message: a station that is off has no reading
