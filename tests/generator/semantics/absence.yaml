doc: Absence as a value, and lists as arguments.

constants:
  primes: [2, 3, 5, 2 * 3 + 1]
  halves: [0.5, 1]
  zeros: "[0] * len(primes)"

types:
  mode: {values: [plain, capped, named]}
  pair: {fields: {a: u8, b: u8}}
  job:
    fields:
      limit: {type: u8, optional: true, min: 1}
      name: {type: string, max_size: 3, optional: true}
      axes: {type: list(i8), max_size: 2, optional: true}
      pair: {type: pair, optional: true}
      weights: {type: list(u8), max_size: 4, default: primes}

functions:
  limit_or_nine:
    params: {limit: {type: u8, optional: true, min: 1}}
    returns: u8
    value: 9 if limit is None else limit
    examples: [{gives: 9}]

  a_list_parameter_may_be_absent:
    params: {axes: {type: list(i8), optional: true, max_size: 3, min: -2}}
    returns: i32
    value: -100 if axes is None else sum(axes)
    examples:
      - {gives: -100}
      - {args: {axes: []}, gives: 0}
      - {args: {axes: [3, -1]}, gives: 2}
      - {args: {axes: [-3]}, fails: INVALID}

  reading_an_absent_list_is_missing:
    params: {axes: {type: list(i8), optional: true}}
    returns: u8
    value: len(axes)
    examples:
      - {fails: MISSING}
      - {args: {axes: [1]}, gives: 1}

  none_leaves_a_field_absent:
    params: {n: dim}
    returns: job
    value: >-
      job(limit=12 // n if n != 0 else None, name=None if n > 2 else "few",
          axes=[n] if n == 1 else None, pair=pair(a=n, b=1) if n == 3 else None)
    examples:
      - {args: {n: 0}, gives: {name: few}}
      - {args: {n: 1}, gives: {limit: 12, name: few, axes: [1]}}
      - {args: {n: 3}, gives: {limit: 4, pair: {a: 3, b: 1}}}
      - {args: {n: 13}, fails: INVALID}
      - {args: {n: unknown}, fails: UNKNOWN}

  none_leaves_an_argument_absent:
    params: {m: mode, n: u16}
    returns: u8
    value: 'limit_or_nine({"plain": None, "capped": n, "named": n if n > 0 else None}[m])'
    examples:
      - {args: {m: plain, n: 300}, gives: 9}
      - {args: {m: capped, n: 4}, gives: 4}
      - {args: {m: capped, n: 0}, fails: INVALID}
      - {args: {m: capped, n: 300}, fails: OVERFLOW}
      - {args: {m: named, n: 0}, gives: 9}

  a_choice_may_say_whether_a_value_is_present:
    params: {m: mode}
    returns: u8
    value: 'limit_or_nine(3 if {"plain": false, ...: true}[m] else None)'
    examples:
      - {args: {m: plain}, gives: 9}
      - {args: {m: named}, gives: 3}

  an_absent_field_stays_absent:
    params: {j: job, axes: {type: list(i8), optional: true}}
    returns: job
    value: job(limit=j.limit, name=j.name, axes=axes, pair=j.pair)
    examples:
      - {args: {j: {}}, gives: {}}
      - args: {j: {limit: 2, name: a, pair: {a: 1, b: 2}}, axes: []}
        gives: {limit: 2, name: a, axes: [], pair: {a: 1, b: 2}}

  an_absent_argument_stays_absent:
    params: {j: job, other: {type: u8, optional: true}}
    returns: i32
    value: >-
      limit_or_nine(other if j.name is None else j.limit) + a_list_parameter_may_be_absent(j.axes)
    examples:
      - {args: {j: {}}, gives: -91}
      - {args: {j: {axes: []}, other: 2}, gives: 2}
      - {args: {j: {name: a, axes: [1]}, other: 2}, gives: 10}

  a_let_may_be_absent:
    params: {n: u8, read: bool}
    let: {half: n // 2 if n % 2 == 0 else None}
    returns: u8
    value: half if read else 100 if half is None else limit_or_nine(half)
    examples:
      - {args: {n: 4, read: true}, gives: 2}
      - {args: {n: 3, read: true}, fails: MISSING}
      - {args: {n: 3, read: false}, gives: 100}
      - {args: {n: 0, read: false}, fails: INVALID}

  a_bounded_parameter_takes_a_computed_list:
    params: {n: dim, xs: list(i64)}
    returns: i32
    value: a_list_parameter_may_be_absent([x + n for x in xs] if len(xs) > 0 else None)
    examples:
      - {args: {n: 1, xs: []}, gives: -100}
      - {args: {n: 1, xs: [1, 2]}, gives: 5}
      - {args: {n: 1, xs: [1, 2, 3, 4]}, fails: OUT_OF_RANGE}
      - {args: {n: 1, xs: [127]}, fails: OVERFLOW}
      - {args: {n: 1, xs: [-4]}, fails: INVALID}
      - {args: {n: unknown, xs: [1]}, fails: UNKNOWN}

  any_parameter_takes_a_list_that_is_written_out:
    params: {n: i16}
    returns: u8
    value: >-
      reading_an_absent_list_is_missing(primes) + reading_an_absent_list_is_missing([n, 1])
      + reading_an_absent_list_is_missing([])
    examples:
      - {args: {n: 1}, gives: 6}
      - {args: {n: 128}, fails: OVERFLOW}

  a_constant_may_be_a_list:
    params: {i: i8, xs: {type: list(u8), default: zeros}}
    returns: f64
    value: primes[i] * halves[0] + len(xs)
    examples:
      - {args: {i: -1}, gives: 7.5}
      - {args: {i: 0, xs: primes}, gives: 5}
      - {args: {i: 4}, fails: OUT_OF_RANGE}

  a_list_is_repeated:
    params: {n: i8}
    returns: job
    value: job(weights=[1, 2] * n + n * [7 // n])
    examples:
      - {args: {n: 1}, gives: {weights: [1, 2, 7]}}
      - {args: {n: 0}, gives: {weights: []}}
      - {args: {n: -1}, gives: {weights: []}}
      - {args: {n: 2}, fails: OUT_OF_RANGE}

  a_repeated_list_is_measured_without_a_walk:
    params: {xs: list(u8), n: u64}
    returns: u64
    value: len(xs * n) + ([1, 2] * n)[-1]
    examples:
      - {args: {xs: [], n: 0x4000000000000000}, gives: 2}
      - {args: {xs: [0, 0], n: 0x4000000000000000}, gives: 0x8000000000000002}
      - {args: {xs: [0, 0, 0, 0], n: 0x4000000000000000}, fails: OVERFLOW}

  a_function_may_let_all_requirements_pass:
    params: {a: dim, b: dim}
    requires: [a > 0, b > 0]
    if_unknown: pass
    returns: u8
    value: 1
    examples:
      - {args: {a: unknown, b: unknown}, gives: 1}
      - {args: {a: unknown, b: 0}, fails: INVALID}
