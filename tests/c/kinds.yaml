prefix: k
doc: Every kind of field, for the tests of accessors.

constants:
  room: 3
  half: 0.5

types:
  colour:
    values: [red, green, blue]
  sparse:
    values: {low: -5, middle: {value: 7, doc: Neither end.}, high: 2147483647}
  percent: {type: u8, max: 100, default: 50}
  label: {type: string, max_size: 4, doc: A short name.}

  empty:
    fields: {}
  point:
    fields:
      x: {type: i32, min: -10, max: 10, default: 1}
      y: {type: dim, default: unknown}
  plain:
    doc: Nothing in it can be wrong.
    fields: {tiny: u8, wide: i64, ratio: f32, on: bool}

  scalars:
    fields:
      level: {type: i8, min: -3, max: room, default: 0}
      power: {type: u64, one_of: [1, 2, 4, 18446744073709551615], default: 1}
      gain: {type: f32, min: 0, max: half, default: 0.1}
      mass: {type: f64, default: -0.0}
      extent: {type: dim, min: 2, max: 9, default: unknown}
      colour: {type: colour, one_of: [red, blue], default: blue}
      sparse: sparse
      load: percent
      point: {type: point, default: {x: 2}}

  texts:
    fields:
      title: {type: string, min_size: 1, default: "héllo"}
      blob: {type: bytes, default: "a\0b"}
      name: {type: label, default: ab}
      code: {type: bytes, size: 2, default: xy}
      mode: {type: string, one_of: [fast, ""], default: fast}
      note: {type: string, max_size: 4, view: true, default: ""}

  optionals:
    fields:
      number: {type: u32, min: 1, optional: true}
      sparse: {type: sparse, optional: true}
      point: {type: point, optional: true}
      link: {type: point, view: true, optional: true}
      name: {type: label, optional: true}
      title: {type: string, optional: true}
      stack: {type: list(u8), max_size: 2, optional: true}
      pair: {type: list(dim), size: 2, optional: true}
      view: {type: list(i64), optional: true}
      table: {type: map(i32), max_size: 1, optional: true}

  lists:
    fields:
      fixed: {type: list(dim), size: 2}
      stack: {type: list(point), min_size: 1, max_size: room, default: [{x: 3}]}
      view: {type: list(f32), min: 0, max_size: 3, view: true, default: [1, 2]}
      names: {type: list(label), max_size: 2, default: [a]}
      words: {type: list(string), default: [one, two]}

  counted:
    fields:
      dims: {type: list(dim), size: rank}
      rank: {type: u8, max: room}
      points: {type: list(point), size: rank}
      length: {type: u16, max: 4}
      alone: {type: list(colour), size: length, optional: true}

  maps:
    fields:
      scores: {type: map(i32), min: 0, max_size: 3, default: {b: 2, a: 1}}
      texts: {type: map(texts), default: {}}
      words: {type: map(string), default: {}}
      names: {type: map(label), default: {}}

  choice:
    variants:
      none: void
      int: {type: i32, min: 0}
      point: point
      boxed: {type: point, view: true}
      wrapped: wrapper
      name: {type: string, max_size: 3}
      title: string
      stack: {type: list(u16), max_size: 2}
      pair: {type: list(u8), size: 2}
      view: list(point)
      table: map(f64)
  wrapper:
    fields:
      first: {type: u8, default: 0}
      point: {type: point, default: {}}
  signal:
    variants: {stop: void, go: void}
  holder:
    doc: Its defaults name a later variant, and point to other data.
    fields:
      choice: {type: choice, default: {view: [{x: 4}, {x: 5}]}}
      link: {type: lists, view: true, default: {fixed: [1, 2], words: [z]}}

  frozen:
    readonly: true
    fields:
      low: {type: i32, min: 0}
      high: i32
      rank: {type: u8, max: 2}
      front: {type: list(u8), size: rank}
      back: {type: list(u8), size: rank}
      name: label
      scale: {type: f32, optional: true}
      table: map(bool)
    invariants:
      - low <= high

  tree:
    fields:
      children: {type: list(tree), default: []}
      corner: {type: point, optional: true}
  chain:
    variants:
      next: {type: chain, view: true}
      end: void
      leaf: wrapper
      named: map(chain)
