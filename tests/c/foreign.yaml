prefix: f
doc: The types of legacy.h, and generated ones with the layouts of hand-written C.
c: {include: [legacy.h]}

types:
  padding:
    extern: Padding
    values:
      same: {value: 1, c_exact: kPadSame}
      valid: {c_exact: kPadValid}
      kPadWide: 200
  direction: {extern: enum direction, values: {BACK: -1, AHEAD: 1}}
  padding32: {extern: Padding, base: u32, values: [kPadUnknown, kPadSame]}
  type_code: {extern: TypeCode, base: u8, values: {kInt: 0, kFloat: 2}}
  buffer_flags:
    extern: uint32_t
    flags: {BUF_MAPPED: 0x1, BUF_QUEUED: 0x2, BUF_LAST: 0x80000000}

  fract:
    extern: struct fract
    fields:
      denominator: {type: u32, min: 1, default: 1}
      numerator: {type: u32, default: 0}
    invariants: [numerator <= 1000 * denominator]
    functions:
      inverse:
        returns: fract
        value: fract(numerator=denominator, denominator=numerator)
        examples:
          - {self: {numerator: 30}, gives: {numerator: 1, denominator: 30}}
          - {self: {}, fails: INVALID}

  conv:
    extern: ConvParams
    fields:
      name: {type: cstring, max_size: 7, default: conv}
      stride: {type: i32, min: 1, default: 1}
      padding: {type: padding, default: same}
      min: {type: i64, default: -1}
      level: {type: u8, default: 200}
      quantized: {type: bool, default: false}
      scale: {type: f32, default: 0.5}
      way: {type: direction, default: BACK}
      also_padding: {type: padding32, default: kPadSame}
      code: {type: type_code, default: kFloat}
      flags: {type: buffer_flags, default: []}
      limit: {type: i16, optional: true}
      rank: {type: i32, max: 4, c_exact: num_axes}
      axes: {type: list(i32), size: rank, default: [1]}
      rate: {type: fract, default: {numerator: 25}}
    invariants:
      - '"BUF_QUEUED" not in flags or "BUF_MAPPED" in flags'
      - unique(axes)
    functions:
      summary:
        returns: i64
        value: level + len(name) + sum(axes) + (1 if way == "BACK" else 0) + rate.numerator
        examples:
          - {gives: 231}

  tensor:
    extern: f_tensor
    fields:
      data: pointer
      ndim: i32
      shape: {type: list(i64), size: ndim, view: true, min: 0}
      strides: {type: list(i64), size: ndim, view: true, optional: true}
      label: {type: cstring, optional: true}
      offset: {type: usize, default: 0}
      base: {type: tensor, view: true, optional: true}
    functions:
      elements:
        returns: usize
        value: prod(shape)
        examples:
          - {self: {shape: [2, 3]}, gives: 6}
          - {self: {shape: []}, gives: 1}
      first_stride:
        returns: i64
        value: strides[0]
        examples:
          - {self: {shape: [2], strides: [4]}, gives: 4}
          - {self: {shape: [2]}, fails: MISSING}
      has_data: {returns: bool, value: data is not None}
      flat:
        returns: bool
        value: label is not None and label == "flat" and unique(shape)

  packet:
    extern: Packet
    fields:
      stamp: {type: u64, default: 7}
      rate: {type: fract, default: {}}
      sizes: {type: list(u32), size: 3, default: [1, 2, 3]}
      steps: {type: list(fract), size: 2, default: [{}, {numerator: 2}]}
      count: u16
      samples: {type: list(u16), size: count, view: true, default: [5, 6]}
    invariants:
      - unique(sizes)
      - unique(steps)
      - rate == steps[0] or rate.inverse().numerator > 0
    functions:
      total:
        returns: u64
        value: sum(sizes) + sum(samples) + sum(step.numerator for step in steps)
        examples:
          - {gives: 19}

  vector:
    extern: Vector
    fields:
      lanes: {type: list(f32), size: 4}
    invariants: ["lanes[0] <= lanes[3]"]

  small: {base: u8, values: {low: 0, high: 255}}
  magic: {base: u32, values: {start: 0xb5315258, none: 0}}
  huge: {base: u64, values: {one: 1, top: 0xffffffffffffffff}}
  deep: {base: i64, values: {bottom: -0x8000000000000000, zero: 0}}
  opts: {base: u16, flags: {fuse: 0x1, keep: 0x8000}}
  wide: {base: u64, flags: {first: 1, last: 0x8000000000000000}}
  word: {type: cstring, max_size: 3}

  exact:
    c_exact: ExactName
    values:
      first: {c_exact: kFirst}
      second:

  node:
    c_exact: Node
    fields:
      size: {type: small, default: high}
      magic: {type: magic, default: start}
      huge: {type: huge, default: top}
      deep: {type: deep, default: bottom}
      opts: {type: opts, default: [keep]}
      wide: {type: wide, default: []}
      exact: {type: exact, default: first, c_exact: Which}
      op: cstring
      words: {type: list(word), max_size: 2, default: []}
      names: {type: list(cstring), default: []}
      conv: {type: conv, default: {stride: 2}}
      rates: {type: map(fract), default: {}}
      user: pointer
    functions:
      fused:
        params: {more: opts}
        returns: opts
        value: opts | more | ["fuse"]
        examples:
          - {self: {op: add}, args: {more: []}, gives: [fuse, keep]}
      is_op:
        params: {name: cstring}
        returns: bool
        value: op == name or name in words
        examples:
          - {self: {op: add, words: [sum]}, args: {name: sum}, gives: true}
      short:
        returns: word
        value: op
        examples:
          - {self: {op: add}, gives: add}
          - {self: {op: concat}, fails: OUT_OF_RANGE}
