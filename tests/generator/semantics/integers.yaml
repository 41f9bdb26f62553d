doc: Integers are exact.

functions:
  no_operation_wraps_in_a_narrow_type:
    params: {a: u8, b: u32}
    returns: u64
    value: a * b + a
    examples:
      - {args: {a: 255, b: 4294967295}, gives: 1095216660480}

  an_unsigned_result_must_fit_u64:
    params: {a: u64, b: u64}
    returns: bool
    value: a + b > 0
    examples:
      - {args: {a: 18446744073709551615, b: 0}, gives: true}
      - {args: {a: 18446744073709551615, b: 1}, fails: OVERFLOW}

  a_signed_operand_makes_the_result_signed:
    params: {a: u64, b: i8}
    returns: u64
    value: a + b
    examples:
      - {args: {a: 9223372036854775808, b: -1}, gives: 9223372036854775807}
      - {args: {a: 9223372036854775808, b: 0}, fails: OVERFLOW}

  subtraction_is_signed:
    params: {a: u64, b: u64}
    returns: bool
    value: a - b < 0
    examples:
      - {args: {a: 0, b: 1}, gives: true}
      - {args: {a: 18446744073709551615, b: 18446744073709551615}, gives: false}
      - {args: {a: 0, b: 9223372036854775808}, gives: true}
      - {args: {a: 18446744073709551615, b: 1}, fails: OVERFLOW}

  a_negative_literal_is_signed:
    params: {a: u64}
    returns: u64
    value: a + -0
    examples:
      - {args: {a: 9223372036854775807}, gives: 9223372036854775807}
      - {args: {a: 9223372036854775808}, fails: OVERFLOW}

  negation_is_signed:
    params: {a: u64}
    returns: i64
    value: -a
    examples:
      - {args: {a: 9223372036854775808}, gives: -9223372036854775808}
      - {args: {a: 9223372036854775809}, fails: OVERFLOW}

  a_product_takes_true_values:
    params: {a: u64, b: i64}
    returns: i64
    value: a * b
    examples:
      - {args: {a: 9223372036854775808, b: -1}, gives: -9223372036854775808}
      - {args: {a: 18446744073709551615, b: 0}, gives: 0}
      - {args: {a: 2, b: -9223372036854775808}, fails: OVERFLOW}

  comparisons_are_exact_across_signs:
    params: {a: i64, b: u64}
    returns: bool
    value: a < b and a != b
    examples:
      - {args: {a: -1, b: 18446744073709551615}, gives: true}
      - {args: {a: -1, b: 0}, gives: true}
      - {args: {a: 0, b: 0}, gives: false}

  division_floors:
    params: {a: i64, b: i64}
    returns: i64
    value: a // b
    examples:
      - {args: {a: -7, b: 2}, gives: -4}
      - {args: {a: 7, b: -2}, gives: -4}
      - {args: {a: -7, b: -2}, gives: 3}
      - {args: {a: 1, b: 0}, fails: INVALID}
      - {args: {a: -9223372036854775808, b: -1}, fails: OVERFLOW}

  a_remainder_has_its_divisors_sign:
    params: {a: i64, b: i64}
    returns: i64
    value: a % b
    examples:
      - {args: {a: -7, b: 2}, gives: 1}
      - {args: {a: 7, b: -2}, gives: -1}
      - {args: {a: -9223372036854775808, b: -1}, gives: 0}
      - {args: {a: 1, b: 0}, fails: INVALID}

  a_remainder_by_an_unsigned_is_unsigned:
    params: {a: i64, b: u64}
    returns: u64
    value: a % b
    examples:
      - {args: {a: -1, b: 18446744073709551615}, gives: 18446744073709551614}

  ceil_div_rounds_up:
    params: {a: i64, b: i64}
    returns: i64
    value: ceil_div(a, b)
    examples:
      - {args: {a: 7, b: 2}, gives: 4}
      - {args: {a: -7, b: 2}, gives: -3}
      - {args: {a: 7, b: -2}, gives: -3}
      - {args: {a: 7, b: 0}, fails: INVALID}

  ceil_div_does_not_overflow_on_the_way:
    params: {a: u64}
    returns: u64
    value: ceil_div(a, 2)
    examples:
      - {args: {a: 18446744073709551615}, gives: 9223372036854775808}

  abs_is_unsigned:
    params: {a: i64}
    returns: u64
    value: abs(a) + 1
    examples:
      - {args: {a: -9223372036854775808}, gives: 9223372036854775809}

  max_is_unsigned_if_any_operand_is:
    params: {a: i64, b: u64}
    returns: u64
    value: max(a, b)
    examples:
      - {args: {a: -1, b: 18446744073709551615}, gives: 18446744073709551615}

  min_compares_true_values:
    params: {a: i64, b: u64}
    returns: i64
    value: min(a, b)
    examples:
      - {args: {a: -1, b: 18446744073709551615}, gives: -1}
      - {args: {a: 5, b: 18446744073709551615}, gives: 5}

  a_conditional_with_a_signed_side_is_signed:
    params: {a: u64, c: bool}
    returns: bool
    value: (a if c else -1) > 0
    examples:
      - {args: {a: 18446744073709551615, c: true}, fails: OVERFLOW}
      - {args: {a: 18446744073709551615, c: false}, gives: false}

  bit_operators_refuse_a_negative:
    params: {a: i64, b: u64}
    returns: u64
    value: (a & 6) | (b ^ 1)
    examples:
      - {args: {a: 3, b: 9223372036854775808}, gives: 9223372036854775811}
      - {args: {a: -1, b: 0}, fails: OVERFLOW}

  a_left_shift_loses_no_bit:
    params: {a: u64, b: i32}
    returns: u64
    value: a << b
    examples:
      - {args: {a: 1, b: 63}, gives: 9223372036854775808}
      - {args: {a: 1, b: 64}, fails: OVERFLOW}
      - {args: {a: 3, b: 63}, fails: OVERFLOW}
      - {args: {a: 0, b: 99}, gives: 0}
      - {args: {a: 1, b: -1}, fails: OVERFLOW}

  a_right_shift_may_go_any_distance:
    params: {a: u64, b: u64}
    returns: u64
    value: a >> b
    examples:
      - {args: {a: 18446744073709551615, b: 63}, gives: 1}
      - {args: {a: 18446744073709551615, b: 64}, gives: 0}
      - {args: {a: 18446744073709551615, b: 18446744073709551615}, gives: 0}

  only_the_total_of_a_sum_must_fit:
    params: {xs: list(i64)}
    returns: i64
    value: sum(xs)
    examples:
      - {args: {xs: [9223372036854775807, 9223372036854775807, -9223372036854775808]}, gives: 9223372036854775806}
      - {args: {xs: [9223372036854775807, 1]}, fails: OVERFLOW}
      - {args: {xs: []}, gives: 0}

  only_the_total_of_a_product_must_fit:
    params: {xs: list(i64)}
    returns: i64
    value: prod(xs)
    examples:
      - {args: {xs: [-9223372036854775808, -1, -1]}, gives: -9223372036854775808}
      - {args: {xs: [-9223372036854775808, -1]}, fails: OVERFLOW}
      - {args: {xs: [9223372036854775807, 9223372036854775807, 9223372036854775807, 0]}, gives: 0}
      - {args: {xs: []}, gives: 1}

  a_signed_factor_makes_a_product_of_extents_signed:
    params: {d: dim, n: {type: i64, min: 0}}
    returns: u64
    value: prod([d, n])
    examples:
      - {args: {d: 4611686018427387903, n: 2}, gives: 9223372036854775806}
      - {args: {d: 4611686018427387904, n: 2}, fails: OVERFLOW}
      - {args: {d: unknown, n: 0}, gives: 0}

  a_result_must_fit_its_type:
    params: {a: i64}
    returns: u8
    value: a
    examples:
      - {args: {a: 255}, gives: 255}
      - {args: {a: 256}, fails: OVERFLOW}
      - {args: {a: -1}, fails: OVERFLOW}

  a_negative_for_a_dim_is_an_overflow:
    params: {a: u32}
    returns: dim
    value: a - 1
    examples:
      - {args: {a: 1}, gives: 0}
      - {args: {a: 0}, fails: OVERFLOW}

  a_result_must_meet_its_bounds:
    params: {a: u8}
    returns: {type: u8, min: 1, max: 9}
    value: a
    examples:
      - {args: {a: 9}, gives: 9}
      - {args: {a: 0}, fails: INVALID}

  a_guard_decides_before_its_operand_fails:
    params: {a: u64, b: u64}
    returns: bool
    value: b != 0 and a // b > 1 or b == 0 or 1 // 0 == 0
    examples:
      - {args: {a: 4, b: 0}, gives: true}
      - {args: {a: 4, b: 2}, gives: true}
      - {args: {a: 2, b: 2}, fails: INVALID}

  the_leftmost_failure_wins:
    params: {a: u64, b: u64}
    returns: u64
    value: a // b + (a + a)
    examples:
      - {args: {a: 18446744073709551615, b: 0}, fails: INVALID}
      - {args: {a: 18446744073709551615, b: 1}, fails: OVERFLOW}

  a_chain_stops_at_a_false_link:
    params: {a: u8, b: u8}
    returns: bool
    value: 0 < a < 6 // b
    examples:
      - {args: {a: 0, b: 0}, gives: false}
      - {args: {a: 1, b: 0}, fails: INVALID}
      - {args: {a: 2, b: 2}, gives: true}
