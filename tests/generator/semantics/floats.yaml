doc: Floats are worked in f64.

constants:
  tenth: 0.1

functions:
  f32_operands_are_worked_in_f64:
    params: {a: f32}
    returns: f64
    value: a + 1.0
    examples:
      - {args: {a: 16777216}, gives: 16777217}

  each_operation_rounds_by_itself:
    params: {a: f64, b: f64, c: f64}
    returns: f64
    value: a * b + c
    examples:
      - {args: {a: 0.1, b: 10, c: -1}, gives: 0}

  arithmetic_may_reach_infinity:
    params: {a: f64}
    returns: f64
    value: a * a
    examples:
      - {args: {a: 1e200}, gives: .inf}

  only_a_conversion_overflows:
    params: {a: f64}
    returns: bool
    value: isfinite(f32(a))
    examples:
      - {args: {a: 1e38}, gives: true}
      - {args: {a: 1e39}, fails: OVERFLOW}
      - {args: {a: .inf}, gives: false}
      - {args: {a: .nan}, gives: false}

  an_f32_result_is_a_conversion:
    params: {a: f64}
    returns: f32
    value: a
    examples:
      - {args: {a: 0.1}, gives: 0.1}
      - {args: {a: 1e39}, fails: OVERFLOW}
      - {args: {a: -.inf}, gives: -.inf}

  division_by_zero_is_invalid:
    params: {a: f64, b: f64}
    returns: f64
    value: a / b
    examples:
      - {args: {a: 1, b: 4}, gives: 0.25}
      - {args: {a: 1, b: 0}, fails: INVALID}
      - {args: {a: 0, b: -0.0}, fails: INVALID}

  nan_is_neither_equal_nor_ordered:
    params: {a: f64}
    returns: bool
    value: a == a or a < 0.0 or a >= 0.0
    examples:
      - {args: {a: .nan}, gives: false}
      - {args: {a: 1}, gives: true}

  the_two_zeros_are_equal:
    params: {a: f64}
    returns: bool
    value: a == 0.0
    examples:
      - {args: {a: -0.0}, gives: true}

  min_passes_nan_on:
    params: {a: f64, b: f64}
    returns: f64
    value: min(a, b)
    examples:
      - {args: {a: .nan, b: 1}, gives: .nan}
      - {args: {a: 1, b: .nan}, gives: .nan}
      - {args: {a: 2, b: 1}, gives: 1}

  max_passes_nan_on:
    params: {xs: list(f32)}
    returns: f64
    value: max(xs)
    examples:
      - {args: {xs: [1, .nan, 2]}, gives: .nan}
      - {args: {xs: [1, 2]}, gives: 2}
      - {args: {xs: []}, fails: INVALID}

  an_integer_beside_a_float_becomes_f64:
    params: {a: u64, b: f64}
    returns: bool
    value: a == b and b in [a, 1]
    examples:
      - {args: {a: 9007199254740993, b: 9007199254740992}, gives: true}

  a_literal_compared_with_an_f32_is_rounded:
    params: {a: f32}
    returns: bool
    value: a <= 0.1 and a == tenth and a in [0.1, 2]
    examples:
      - {args: {a: 0.1}, gives: true}

  a_literal_is_rounded_once:
    params: {a: f32}
    returns: bool
    value: a == 1.00000005960464477539062500000001
    examples:
      - {args: {a: 1.0000001}, gives: true}

  an_f64_is_not_rounded_for_an_f32:
    params: {a: f32, b: f64}
    returns: bool
    value: a == b
    examples:
      - {args: {a: 0.1, b: 0.1}, gives: false}

  an_integer_is_given_to_an_f32_in_one_rounding:
    params: {a: u64}
    returns: f32
    value: a
    examples:
      - {args: {a: 1152921573326323713}, gives: 1152921642045800448}

  round_takes_halves_to_even:
    params: {a: f64}
    returns: i64
    value: round(a)
    examples:
      - {args: {a: 0.5}, gives: 0}
      - {args: {a: 1.5}, gives: 2}
      - {args: {a: -2.5}, gives: -2}
      - {args: {a: 0.49999999999999994}, gives: 0}
      - {args: {a: .nan}, fails: OVERFLOW}

  floor_is_signed:
    params: {a: f64}
    returns: i64
    value: floor(a)
    examples:
      - {args: {a: -0.5}, gives: -1}
      - {args: {a: -9223372036854775808}, gives: -9223372036854775808}
      - {args: {a: 9223372036854775808}, fails: OVERFLOW}
      - {args: {a: .inf}, fails: OVERFLOW}

  ceil_rounds_up:
    params: {a: f32}
    returns: i64
    value: ceil(a)
    examples:
      - {args: {a: -1.5}, gives: -1}
      - {args: {a: 1.25}, gives: 2}

  floats_are_added_in_order:
    params: {xs: list(f64)}
    returns: f64
    value: sum(xs)
    examples:
      - {args: {xs: [1e16, 1, 1]}, gives: 1e16}
      - {args: {xs: [1, 1, 1e16]}, gives: 10000000000000002}

  a_let_is_rounded_for_an_f32_only_where_it_is_compared:
    params: {x: f32, c: bool}
    let:
      odd: 16777217
      before: x if c else odd
      same: x == odd
      after: x if c else odd
    returns: bool
    value: same and before - x == 1 and after - x == 1
    examples:
      - {args: {x: 16777216, c: false}, gives: true}

  picking_among_f32s_keeps_an_f32:
    params: {x: f32, xs: list(f32)}
    returns: bool
    value: >-
      abs(x) <= 0.1 and -x >= -0.1 and max(x, 0) <= 0.1 and min(x, 1.0) == 0.1
      and (x if x > 0 else 0) == 0.1 and max(abs(y) for y in xs) <= 0.1
      and max(xs, default=0) in [0.1] and max(x, 0.1) == x
    examples:
      - {args: {x: 0.1, xs: [0.1, -0.1]}, gives: true}
      - {args: {x: 0.10000001, xs: [0.1]}, gives: false}

  a_constant_expression_is_rounded_as_a_literal:
    params: {x: f32}
    let: {k: 0.05}
    returns: bool
    value: x <= 2 * k and x == 1 / 10.0 and x == abs(-0.1) and x == [0.1, 0.2][int(x > 1)]
    examples:
      - {args: {x: 0.1}, gives: true}

  arithmetic_and_f64_leave_an_f64:
    params: {x: f32, y: f64}
    returns: bool
    value: f64(x) > 0.1 and x * 1 > 0.1 and x > y and max(x, y) > 0.1 and x > f64(0.1)
    examples:
      - {args: {x: 0.1, y: 0.1}, gives: true}
