doc: Combinations that the language allows and that few schemas use.

constants:
  room: 3
  least: -9223372036854775808
  most: 18446744073709551615
  tenth: 0.1
  whole: 2.0

types:
  nothing: {fields: {}}
  frozen_nothing: {readonly: true, fields: {}}
  only_void: {variants: {a: void, b: {type: void, doc: Documented.}}}
  one_member: {values: [only]}
  extremes: {values: {low: -2147483648, high: 2147483647}}

  tag: {type: string, min_size: 1, max_size: 7, default: new}
  short_tag: {type: tag, max_size: room}
  digest: {type: bytes, size: 4}
  loose: {type: string, min_size: 1}
  word: {type: string, one_of: ["", "*/", "a\0b"]}
  level: {type: extremes, one_of: [high], default: high}
  extent: {type: dim, min: 1, one_of: [1, 4, unknown]}
  yes_only: {type: bool, one_of: [true]}

  aliases:
    fields:
      same: tag
      of_alias: short_tag
      tighter: {type: tag, max_size: 4}
      exact: {type: tag, size: 3}
      outside: {type: tag, view: true}
      absent: {type: tag, optional: true}
      inline_in_view: list(short_tag)
      inline_in_map: {type: map(digest), default: {key: abcd}}
      inline_in_inline: {type: list(tag), size: 2, default: [a, b]}
      now_inline: {type: loose, max_size: 5}
      picked: {type: list(tag), one_of: [a, bb], max_size: 2}
      word: word
      level: level
      extent: extent
      yes_only: yes_only

  lengths:
    fields:
      exact_view: {type: list(u8), size: 2, view: true}
      exact_text_view: {type: string, size: 2, view: true}
      never_any: {type: list(u8), max_size: 0, view: true}
      vacuous: {type: list(u8), min_size: 0}
      vast: {type: bytes, max_size: 9223372036854775807, view: true}
      exact_map: {type: map(u8), size: 1}
      optional_array: {type: list(f32), size: whole, optional: true}
      texts: {type: map(string), default: {}}
      optional_map: {type: map(nothing), optional: true}
      empties: {type: list(nothing), max_size: 2, default: [{}]}

  counted:
    fields:
      first: {type: list(u8), size: n, default: [1, 2]}
      maybe: {type: list(tag), size: n, optional: true}
      n: {type: u8, max: 255, one_of: [0, 2, 255]}
      m: {type: u64, max: room}
      structs: {type: list(lengths), size: m, min_size: 1}
    examples:
      valid:
        - structs:
            - {exact_view: [1, 2], exact_text_view: ab, never_any: [], vacuous: [], vast: "",
               exact_map: {k: 1}}

  frozen:
    readonly: true
    fields:
      n: {type: u8, max: 2}
      a: {type: list(u8), size: n}
      b: {type: list(u8), size: n, optional: true}
      text: {type: tag, optional: true}
      table: map(u8)
      next: {type: frozen, view: true, optional: true}

  whole_range:
    fields:
      a: {type: u8, min: 0, max: 255}
      b: {type: i64, min: least, max: 9223372036854775807, default: least}
      c: {type: u64, min: most, default: most}
      d: {type: f32, min: -.inf, max: .inf, default: tenth}
      e: {type: f32, max: tenth, default: 1e-45}
      f: {type: f64, one_of: [-0.0, 5e-324, .inf], default: 0}
      g: {type: dim, min: 0, max: 9223372036854775807}
      h: {type: f64, default: .nan}
    invariants:
      - 0 <= a <= 255
      - c >= 0 and b < most
      - "true"

  expr:
    variants:
      negated: {type: expr, view: true}
      pair: {type: list(expr), size: 2, view: true}
      named: map(expr)
      array: {type: list(u8), size: 2}
      some: {type: list(tag), max_size: 2}
      text: {type: string, max_size: 3}
      number: i32
    examples:
      valid: [{negated: {pair: [{number: 1}, {text: x}]}}]

  holder:
    fields:
      required: {type: expr, view: true}
      later_variant: {type: expr, default: {negated: {named: {k: {some: [a]}}}}}
      pointed: {type: whole_range, view: true, default: {a: 1, g: 2}}
      bare: {type: only_void, default: b}

  nest: {transparent: true, fields: {inner: {type: list(nest), default: [[], [[]]]}}}
  boxed: {transparent: true, fields: {inner: {type: only_void, view: true}}}
  boxed_dim: {transparent: true, fields: {inner: dim}}
  has_boxed_dim: {fields: {d: {type: boxed_dim, optional: true}}}

functions:
  same_tag:
    params: {text: tag}
    returns: tag
    value: text
    examples:
      - {gives: new}
      - {args: {text: too_long_for_it}, fails: OUT_OF_RANGE}
  first_tag:
    params: {texts: {type: list(tag), min_size: 1, max_size: 2, default: [a]}}
    returns: short_tag
    value: texts[0]
    examples:
      - {gives: a}
      - {args: {texts: [four]}, fails: OUT_OF_RANGE}
      - {args: {texts: []}, fails: INVALID}
  by_default:
    returns: {type: u64, max: 1}
    value: len(first_tag())
    examples: [{gives: 1}]
  unused:
    params: {a: u8, b: nothing, c: {type: list(expr), size: 1}, d: {type: expr, view: true}}
    let: {never: a + 1}
    returns: nothing
    value: nothing()
  level_of:
    params: {e: extremes}
    returns: level
    value: e
    examples: [{args: {e: low}, fails: INVALID}]
