doc: Exhaustive choices, calls that a union passes on, making unions, and enums as numbers.

constants:
  quantized: ["q4", "q8"]

types:
  quant: {values: {f32: 0, q4: 2, q8: 8, mixed: -3}}
  min: {values: [low, high]}
  range: {variants: {none: void, upto: u8}}
  extent:
    variants:
      any: void
      size: {type: u8, min: 1}
      name: {type: string, max_size: 3}
      parts: {type: list(dim), max_size: 2}
    invariants: ['kind != "size" or size != 13']
  square:
    fields: {side: dim}
    functions:
      area: {params: {scale: u8}, returns: dim, value: side * side * scale}
    relations:
      small: {rules: [side < 4]}
  oblong:
    fields: {width: u8, height: u8}
    functions:
      area:
        params: {scale: {type: u16, min: 1}, extra: {type: u8, default: 1}}
        returns: u32
        value: width * height * scale + extra
    relations:
      small: {rules: [width < 4]}
  solid:
    variants: {tile: square, board: oblong, floor: square}
    functions:
      area:
        params: {scale: u8}
        returns: dim
        value: self.area(scale)
        examples:
          - {self: {floor: {side: 3}}, args: {scale: 2}, gives: 18}
          - {self: {board: {width: 2, height: 3}}, args: {scale: 2}, gives: 13}
  flat:
    variants: {point: void, line: u8}
    functions:
      depth:
        doc: No variant has this function yet.
        returns: u8
        value: self.depth() if hasattr(self, "depth") else 7
        examples: [{self: point, gives: 7}]
  figure:
    includes: [flat]
    variants: {tile: square, nested: solid}
  row:
    transparent: true
    fields: {cells: {type: list(dim), max_size: 3}}

functions:
  a_choice_gives_the_members_entry:
    params: {q: quant}
    returns: i8
    value: '{"f32": 4, "q4": 18, "q8": 34, "mixed": -1}[q]'
    examples:
      - {args: {q: f32}, gives: 4}
      - {args: {q: q8}, gives: 34}
      - {args: {q: mixed}, gives: -1}

  only_the_chosen_entry_is_worked_out:
    params: {q: quant, n: dim}
    returns: dim
    value: '{...: n, "q4": 64 // n, "q8": 64 // n}[q]'
    examples:
      - {args: {q: f32, n: 0}, gives: 0}
      - {args: {q: q4, n: 0}, fails: INVALID}
      - {args: {q: q8, n: 2}, gives: 32}
      - {args: {q: q8, n: unknown}, gives: unknown}

  a_choice_by_kind_reads_the_variant:
    params: {x: extent}
    returns: dim
    value: '{"any": unknown, "size": x.size, "name": len(x.name), "parts": prod(x.parts)}[x.kind]'
    examples:
      - {args: {x: any}, gives: unknown}
      - {args: {x: {size: 5}}, gives: 5}
      - {args: {x: {name: ab}}, gives: 2}
      - {args: {x: {parts: [2, 3]}}, gives: 6}

  a_choice_by_an_unknown_is_unknown:
    params: {n: dim}
    returns: quant
    value: '{4: "q4", 2 * 4: "q8", ...: "f32"}[n]'
    examples:
      - {args: {n: 8}, gives: q8}
      - {args: {n: 5}, gives: f32}
      - {args: {n: unknown}, fails: UNKNOWN}

  a_choice_may_give_lists:
    params: {q: quant, xs: list(u8)}
    returns: u32
    value: 'sum({"f32": xs, "q4": [1, 2], "q8": [x for x in xs if x > 1], ...: []}[q])'
    examples:
      - {args: {q: f32, xs: [1, 5]}, gives: 6}
      - {args: {q: q4, xs: [1, 5]}, gives: 3}
      - {args: {q: q8, xs: [1, 5]}, gives: 5}
      - {args: {q: mixed, xs: [1, 5]}, gives: 0}

  a_list_stands_for_a_transparent_struct:
    params: {q: quant, n: dim}
    returns: row
    value: '{"f32": [n] * n, "q4": row(cells=[n]), ...: unknown}[q]'
    examples:
      - {args: {q: f32, n: 2}, gives: [2, 2]}
      - {args: {q: f32, n: 4}, fails: OUT_OF_RANGE}
      - {args: {q: f32, n: unknown}, fails: UNKNOWN}
      - {args: {q: q4, n: unknown}, gives: [unknown]}
      - {args: {q: q8, n: 1}, fails: UNKNOWN}

  a_union_passes_a_relation_on:
    params: {s: solid}
    returns: bool
    value: s.small()
    examples:
      - {args: {s: {tile: {side: 3}}}, gives: true}
      - {args: {s: {floor: {side: 4}}}, gives: false}
      - {args: {s: {floor: {side: unknown}}}, fails: UNKNOWN}
      - {args: {s: {board: {width: 3, height: 9}}}, gives: true}

  a_choice_takes_the_variants_that_lack_the_function:
    params: {f: figure}
    returns: dim
    value: '{"point": 0, "line": f.line, ...: f.area(1)}[f.kind]'
    examples:
      - {args: {f: point}, gives: 0}
      - {args: {f: {line: 7}}, gives: 7}
      - {args: {f: {tile: {side: 3}}}, gives: 9}
      - {args: {f: {nested: {board: {width: 2, height: 2}}}}, gives: 5}

  hasattr_asks_the_variant:
    params: {f: figure}
    returns: bool
    value: f.small() if hasattr(f, "small") else not hasattr(f, "area")
    examples:
      - {args: {f: point}, gives: true}
      - {args: {f: {tile: {side: 4}}}, gives: false}
      - {args: {f: {nested: {floor: {side: 1}}}}, gives: true}

  a_union_is_made_and_validated:
    params: {n: dim}
    returns: extent
    value: extent(size=n) if known(n) else extent(any=None)
    examples:
      - {args: {n: 3}, gives: {size: 3}}
      - {args: {n: unknown}, gives: any}
      - {args: {n: 0}, fails: INVALID}
      - {args: {n: 13}, fails: INVALID}
      - {args: {n: 256}, fails: OVERFLOW}

  a_variant_may_be_text_or_a_list:
    params: {s: string, n: dim}
    returns: extent
    value: extent(name=s) if len(s) > 0 else extent(parts=[n] * n)
    examples:
      - {args: {s: abc, n: 0}, gives: {name: abc}}
      - {args: {s: abcd, n: 0}, fails: OUT_OF_RANGE}
      - {args: {s: "", n: 2}, gives: {parts: [2, 2]}}
      - {args: {s: "", n: unknown}, fails: UNKNOWN}

  int_gives_a_members_number:
    params: {q: quant, x: extent}
    returns: i8
    value: 10 * int(q) + int(x.kind) + int(q in quantized)
    examples:
      - {args: {q: q8, x: any}, gives: 81}
      - {args: {q: mixed, x: {name: a}}, gives: -28}

  a_number_gives_its_member:
    params: {n: i64}
    returns: quant
    value: quant(n)
    examples:
      - {args: {n: 8}, gives: q8}
      - {args: {n: -3}, gives: mixed}
      - {args: {n: 1}, fails: INVALID}
      - {args: {n: 0x100000008}, fails: INVALID}

  an_enum_or_union_hides_no_built_in:
    params: {n: u8}
    returns: u8
    value: min(sum(range(n)), 5)
    examples:
      - {args: {n: 3}, gives: 3}
      - {args: {n: 9}, gives: 5}
