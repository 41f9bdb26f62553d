doc: Optional parameters.

types:
  side: {values: {left: 3, right: 4}}
  tag: {type: string, max_size: 4}
  box:
    fields:
      extent: {type: dim, default: 1}
      limit: {type: u8, optional: true, min: 1}
    relations:
      fits:
        params: {outer: {type: box, optional: true}, most: {type: u8, optional: true}}
        rules:
          - outer is None or extent <= outer.extent
          - most is None or extent <= most
        examples:
          - {}
          - {args: {outer: {extent: 1}, most: 1}}
          - {args: {outer: {extent: 0}}, fails: INVALID}
          - {args: {outer: {limit: 0}}, fails: INVALID}
          - {args: {most: 0}, fails: INVALID}
      unguarded:
        params: {outer: {type: box, optional: true}}
        rules: [extent <= outer.extent]
        examples:
          - {args: {outer: {}}}
          - {fails: MISSING}
      alone:
        rules: [fits()]
        examples: [{}]

functions:
  an_absent_parameter_is_none:
    params: {n: {type: u8, optional: true, max: 9}}
    returns: u8
    value: 7 if n is None else n * n
    examples:
      - {gives: 7}
      - {args: {n: null}, gives: 7}
      - {args: {n: 0}, gives: 0}
      - {args: {n: 9}, gives: 81}
      - {args: {n: 10}, fails: INVALID}

  reading_an_absent_parameter_is_missing:
    params: {x: {type: f32, optional: true}, xs: list(u8)}
    let: {half: 1 / x}
    returns: f64
    value: sum(half for _ in xs)
    examples:
      - {args: {xs: []}, gives: 0}
      - {args: {xs: [1]}, fails: MISSING}
      - {args: {x: 2, xs: [1, 1]}, gives: 1}

  a_guard_keeps_each_kind_from_being_read:
    params:
      t: {type: tag, optional: true}
      s: {type: side, optional: true}
      b: {type: bool, optional: true}
      i: {type: i64, optional: true}
    let: {negative: i < 0}
    requires:
      - t is None or t != "no"
      - i is None or negative
    returns: bool
    value: (s is not None and s == "left") or (b is not None and b)
    examples:
      - {gives: false}
      - {args: {t: ok, s: left, i: -1}, gives: true}
      - {args: {s: right, b: true}, gives: true}
      - {args: {t: "no"}, fails: INVALID}
      - {args: {t: large}, fails: OUT_OF_RANGE}
      - {args: {i: 1}, fails: INVALID}

  two_absent_values_are_equal:
    params: {a: {type: u8, optional: true}, b: {type: u8, optional: true}, c: box}
    returns: u8
    value: (1 if a == b else 0) + (2 if a != c.limit else 0)
    examples:
      - {args: {c: {}}, gives: 1}
      - {args: {a: 1, c: {}}, gives: 2}
      - {args: {b: 1, c: {limit: 1}}, gives: 2}
      - {args: {a: 1, b: 1, c: {limit: 1}}, gives: 1}
      - {args: {a: 1, b: 2, c: {limit: 2}}, gives: 2}

  a_call_leaves_out_or_gives_an_optional_argument:
    params: {d: dim}
    returns: dim
    value: >-
      an_absent_parameter_is_none() + an_absent_parameter_is_none(None)
      + an_absent_parameter_is_none(n=d)
    examples:
      - {args: {d: 2}, gives: 18}
      - {args: {d: unknown}, gives: unknown}
      - {args: {d: 10}, fails: INVALID}

  an_argument_is_given_to_an_optional_parameter:
    params: {t: string, tags: list(tag), d: dim}
    returns: bool
    value: >-
      a_guard_keeps_each_kind_from_being_read(t, "left", d > 0, -1)
      and a_guard_keeps_each_kind_from_being_read(tags[d], b=true)
      and box().fits(box(extent=d))
    examples:
      - {args: {t: a, tags: [a, b], d: 1}, gives: true}
      - {args: {t: a, tags: [a, b], d: 0}, gives: false}
      - {args: {t: a, tags: [], d: unknown}, fails: UNKNOWN}
