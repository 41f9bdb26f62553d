doc: Names, optional fields, variants, lets, calls and constructors.

constants:
  a: 100
  twice: 2 * a
  mask: (1 << 12) - 1

types:
  mixed:
    doc: T_is_R joins a relation's rules into one condition, in which none may lose its guard.
    fields:
      a: {type: i32, default: 0}
      b: {type: i32, default: 0}
      u: {type: u64, default: 0}
      d: {type: dim, default: unknown}
    relations:
      across_signs:
        rules: [a > u]
        examples: [{self: {a: 1}}, {self: {a: -1}, fails: INVALID}]
      after_a_sign_test:
        rules: [a >= 0, a > u]
        examples: [{self: {a: 1}}, {self: {a: -1}, fails: INVALID}]
      in_a_circle:
        rules: [a >= 5, b >= a, a >= b]
        examples: [{self: {a: 5, b: 5}}, {fails: INVALID}]
      of_an_extent:
        rules: [d > u]
        examples: [{self: {d: 1}}, {fails: UNKNOWN}]
  mode: {values: [slow, fast]}
  maybe:
    fields:
      x: {type: u8, optional: true}
  either:
    variants: {none: void, number: u8}
  span:
    fields:
      from: {type: u8, max: 9}
      to: {type: u8, default: 5}
    invariants: [from_ <= to]
  rows:
    fields:
      n: {type: u8, max: 2}
      xs: {type: list(u8), size: n}
      ys: {type: list(u8), size: n}
  named:
    fields: {a: u8, b: u8, c: u8, min: u8, max-size: u8}
    functions:
      inner_names_hide_outer_ones:
        params: {b: u8, c: u8}
        let: {c: c + 1}
        returns: u64
        value: a + b + c + self.c + sum(a for a in [1000])
        examples:
          - {self: {a: 1, b: 2, c: 4, min: 0, max-size: 0}, args: {b: 10, c: 20}, gives: 1036}
      a_field_does_not_hide_a_function:
        returns: u8
        value: min(min, max_size)
        examples:
          - {self: {a: 0, b: 0, c: 0, min: 7, max-size: 6}, gives: 6}

functions:
  a_constant_may_be_an_expression:
    returns: u64
    value: twice + mask
    examples:
      - {gives: 4295}

  reading_an_absent_field_is_missing:
    params: {m: maybe}
    returns: u8
    value: m.x
    examples:
      - {args: {m: {x: 1}}, gives: 1}
      - {args: {m: {}}, fails: MISSING}

  is_none_guards_an_optional_field:
    params: {m: maybe}
    returns: bool
    value: m.x is None or m.x > 0
    examples:
      - {args: {m: {}}, gives: true}
      - {args: {m: {x: 0}}, gives: false}

  two_absent_fields_are_equal:
    params: {m: maybe, n: maybe}
    returns: bool
    value: m.x == n.x and m == n
    examples:
      - {args: {m: {}, n: {}}, gives: true}
      - {args: {m: {}, n: {x: 0}}, gives: false}
      - {args: {m: {x: 0}, n: {x: 0}}, gives: true}

  reading_another_variant_is_the_wrong_kind:
    params: {e: either}
    returns: u8
    value: e.number
    examples:
      - {args: {e: {number: 2}}, gives: 2}
      - {args: {e: none}, fails: WRONG_KIND}

  kind_guards_a_variant:
    params: {e: either}
    returns: u8
    value: 0 if e.kind == "none" else e.number
    examples:
      - {args: {e: none}, gives: 0}
      - {args: {e: {number: 2}}, gives: 2}

  a_string_stands_for_a_member:
    params: {c: bool}
    let: {chosen: '"fast" if c else "slow"'}
    returns: mode
    value: chosen
    examples:
      - {args: {c: true}, gives: fast}
      - {args: {c: false}, gives: slow}

  a_loop_over_strings_may_be_one_over_members:
    params: {speed: mode}
    let: {words: '["fast", "slow", "fast"]'}
    returns: u64
    value: >-
      sum(1 for m in words if speed == m) + 10 * len(words[0])
      + (100 if any(m != "fast" and n == speed for m in ["slow"] for n in [m]) else 0)
    examples:
      - {args: {speed: fast}, gives: 42}
      - {args: {speed: slow}, gives: 141}

  strings_that_are_zipped_may_be_members_too:
    params: {speed: mode}
    returns: u64
    value: >-
      sum(10 * i + n for i, (m, n) in enumerate(zip(["slow", "fast"], [3, 7])) if m == speed)
    examples:
      - {args: {speed: slow}, gives: 3}
      - {args: {speed: fast}, gives: 17}

  a_let_is_worked_out_only_if_it_is_used:
    params: {x: u8}
    let: {share: 6 // x}
    returns: u64
    value: 0 if x == 0 else share + share
    examples:
      - {args: {x: 0}, gives: 0}
      - {args: {x: 2}, gives: 6}

  bounded:
    params: {x: {type: u8, max: 9}, y: {type: u8, default: 3}}
    requires: [x != 7]
    returns: u8
    value: x + y
    examples:
      - {args: {x: 10, y: 0}, fails: INVALID}

  an_argument_is_checked_like_a_field:
    params: {x: i64}
    returns: u8
    value: bounded(x)
    examples:
      - {args: {x: 1}, gives: 4}
      - {args: {x: 10}, fails: INVALID}
      - {args: {x: 256}, fails: OVERFLOW}

  arguments_may_be_named:
    params: {x: u8}
    returns: u8
    value: bounded(y=10, x=x)
    examples:
      - {args: {x: 1}, gives: 11}

  a_callees_failure_is_the_callers:
    params: {x: u8}
    returns: bool
    value: known(bounded(x))
    examples:
      - {args: {x: 7}, fails: INVALID}

  short:
    params: {xs: {type: list(u8), max_size: 2, min: 1}}
    returns: u64
    value: sum(xs)
    examples:
      - {args: {xs: [1, 1, 1]}, fails: OUT_OF_RANGE}

  a_list_parameter_takes_a_slice:
    params: {xs: list(u8)}
    returns: u64
    value: short(xs[1:])
    examples:
      - {args: {xs: [0, 1, 2]}, gives: 3}
      - {args: {xs: [0, 0]}, fails: INVALID}
      - {args: {xs: [1, 1, 1, 1]}, fails: OUT_OF_RANGE}

  a_constructor_fills_in_defaults_and_validates:
    params: {x: i64}
    returns: span
    value: span(from_=x)
    examples:
      - {args: {x: 2}, gives: {from: 2, to: 5}}
      - {args: {x: 6}, fails: INVALID}
      - {args: {x: 10}, fails: INVALID}
      - {args: {x: -1}, fails: OVERFLOW}

  a_constructor_works_out_a_count_field:
    params: {i: u8, j: u8}
    returns: rows
    value: rows(xs=range(i), ys=range(j))
    examples:
      - {args: {i: 2, j: 2}, gives: {xs: [0, 1], ys: [0, 1]}}
      - {args: {i: 1, j: 2}, fails: INVALID}
      - {args: {i: 3, j: 3}, fails: OUT_OF_RANGE}

  an_omitted_optional_field_is_absent:
    params: {c: bool}
    returns: maybe
    value: maybe() if c else maybe(x=1)
    examples:
      - {args: {c: true}, gives: {}}
      - {args: {c: false}, gives: {x: 1}}
