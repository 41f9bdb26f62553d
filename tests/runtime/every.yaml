prefix: e
doc: Every kind of type, for the tests of the runtime and for the fuzzer.

types:
  colour:
    values: [red, green, blue, "null", "3x3"]
  element:
    doc: Enough members, with gaps between them, to be found by binary search.
    values: {zinc: -30, tin: 50, iron: 26, gold: 79, lead: 82, neon: 10, argon: 18, boron: 5,
             carbon: 6, copper: 29, helium: 2, nickel: 28, oxygen: 8, radon: 86, silver: 47,
             sodium: 11, xenon: 54}
  tag: {type: string, max_size: 4}

  empty:
    fields: {}
  range:
    fields:
      low: {type: i32, default: 0}
      high: {type: i32, min: -5, max: 100}
    invariants:
      - low <= high
  shape:
    transparent: true
    fields:
      rank: {type: u8, max: 3}
      dims: {type: list(dim), size: rank}
  extent:
    transparent: true
    fields:
      size: {type: dim, min: 1}
  padding:
    fields:
      rank: {type: u16, min: 1, max: 3}
      front: {type: list(u8), size: rank}
      back: {type: list(u8), size: rank, default: [0]}
  log:
    fields:
      level: {type: u8, default: 2}
      file: {type: string, optional: true}
      colour: {type: colour, optional: true}
  unit:
    values: {metre: {was: [meter]}, inch: {value: -1, was: [in]}}
  conv:
    unknown_keys: ignore
    fields:
      width: {type: u8, default: 1, was: [n_embd, dim]}
      unit: {type: unit, optional: true}
      kernel: {type: list(u8), size: 2, min: 1, broadcast: true, optional: true}
      eos: {type: list(i64), broadcast: true, optional: true}
      logs: {type: list(log), size: 2, view: true, broadcast: true, optional: true}

  device:
    fields:
      name: string
      port: {type: u16, default: 80}
      gain: {type: f32, default: 1}
      on: {type: bool, default: false}
      colour: {type: colour, one_of: [red, blue], default: red}
      range: {type: range, optional: true}
      backup: {type: device, view: true, optional: true}
      tags: {type: list(tag), max_size: 2, default: []}
      limits: {type: map(i64), default: {}}

  value:
    variants:
      none: void
      u8: u8
      u64: u64
      i8: i8
      i64: i64
      f32: f32
      f64: f64
      bool: bool
      dim: dim
      string: string
      bytes: bytes
      tag: tag
      code: {type: bytes, size: 2}
      mode: {type: string, one_of: [fast, slow]}
      ratio: {type: f32, min: 0, max: 0.1}
      step: {type: f64, one_of: [0.5, 2]}
      colour: colour
      element: element
      empty: empty
      range: range
      shape: shape
      extent: extent
      padding: padding
      device: device
      devices: list(device)
      pair: {type: list(i16), size: 2}
      few: {type: list(u32), min_size: 1, max_size: 3}
      ints: list(i64)
      dims: list(dim)
      axes: {type: list(i64), min: -1, max: 3, max_size: 3, view: true}
      texts: list(string)
      table: map(i64)
      small: {type: map(tag), max_size: 2}
      next: {type: value, view: true}
      list: list(value)
      map: map(value)
      log: log
      keys: list(bytes)
      conv: {type: conv, was: [convolution]}
