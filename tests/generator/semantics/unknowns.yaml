doc: An unknown extent spreads, with three-valued logic.

types:
  pair:
    fields: {a: dim, b: dim}
  table:
    fields: {entries: map(u8)}
  ordered:
    doc: An invariant that comes out unknown passes.
    fields: {a: dim, b: dim}
    invariants: [a < b]
    relations:
      below:
        doc: A relation is UNKNOWN, unless another of its rules is false.
        params: {limit: dim}
        rules: [a < limit, b < limit]
        examples:
          - {self: {a: 1, b: 2}, args: {limit: 3}}
          - {self: {a: unknown, b: 2}, args: {limit: 3}, fails: UNKNOWN}
          - {self: {a: unknown, b: 3}, args: {limit: 3}, fails: INVALID}
    examples:
      valid: [{a: unknown, b: 0}]
      invalid: [{a: 1, b: 0}]

functions:
  arithmetic_spreads_it:
    params: {a: dim}
    returns: dim
    value: a * 0 + 1
    examples:
      - {args: {a: unknown}, gives: unknown}
      - {args: {a: 5}, gives: 1}

  an_operation_on_it_cannot_fail:
    params: {a: dim}
    returns: dim
    value: a // 0
    examples:
      - {args: {a: unknown}, gives: unknown}
      - {args: {a: 1}, fails: INVALID}

  it_does_not_stop_later_operands:
    params: {a: dim, b: u8}
    returns: dim
    value: a + 1 // b
    examples:
      - {args: {a: unknown, b: 0}, fails: INVALID}

  only_a_dim_can_store_it:
    params: {a: dim}
    returns: u64
    value: a
    examples:
      - {args: {a: unknown}, fails: UNKNOWN}

  false_decides_an_and:
    params: {a: dim, b: bool}
    returns: bool
    value: a > 0 and b
    examples:
      - {args: {a: unknown, b: false}, gives: false}
      - {args: {a: unknown, b: true}, fails: UNKNOWN}

  true_decides_an_or:
    params: {a: dim, b: bool}
    returns: bool
    value: a > 0 or b
    examples:
      - {args: {a: unknown, b: true}, gives: true}
      - {args: {a: unknown, b: false}, fails: UNKNOWN}

  a_false_element_decides_all:
    params: {xs: list(dim)}
    returns: bool
    value: all(x > 0 for x in xs)
    examples:
      - {args: {xs: [unknown, 0]}, gives: false}
      - {args: {xs: [unknown, 1]}, fails: UNKNOWN}

  a_true_element_decides_any:
    params: {xs: list(dim)}
    returns: bool
    value: any(x > 0 for x in xs)
    examples:
      - {args: {xs: [unknown, 1]}, gives: true}
      - {args: {xs: [unknown, 0]}, fails: UNKNOWN}

  a_chain_is_the_and_of_its_links:
    params: {a: dim, b: dim}
    returns: bool
    value: a < b < 3
    examples:
      - {args: {a: unknown, b: 3}, gives: false}
      - {args: {a: unknown, b: 2}, fails: UNKNOWN}

  equality_is_the_and_of_its_parts:
    params: {a: pair, b: pair}
    returns: bool
    value: a == b
    examples:
      - {args: {a: {a: unknown, b: 1}, b: {a: 1, b: 2}}, gives: false}
      - {args: {a: {a: unknown, b: 1}, b: {a: unknown, b: 1}}, fails: UNKNOWN}

  membership_is_an_or:
    params: {a: dim, xs: list(dim)}
    returns: bool
    value: a in xs
    examples:
      - {args: {a: 1, xs: [unknown, 1]}, gives: true}
      - {args: {a: 1, xs: [unknown, 2]}, fails: UNKNOWN}
      - {args: {a: unknown, xs: []}, gives: false}

  it_is_not_in_an_empty_map:
    params: {a: dim, t: table}
    returns: bool
    value: ("x" if a > 0 else "y") in t.entries
    examples:
      - {args: {a: unknown, t: {entries: {}}}, gives: false}
      - {args: {a: unknown, t: {entries: {z: 1}}}, fails: UNKNOWN}

  a_shift_of_it_is_not_done:
    params: {a: dim, b: {type: i8, max: 3}}
    returns: dim
    value: (a << b) + (a >> b)
    examples:
      - {args: {a: unknown, b: -2}, gives: unknown}
      - {args: {a: 1, b: -2}, fails: OVERFLOW}

  unique_is_the_and_of_its_pairs:
    params: {xs: list(dim)}
    returns: bool
    value: unique(xs)
    examples:
      - {args: {xs: [1, unknown, 1]}, gives: false}
      - {args: {xs: [1, unknown]}, fails: UNKNOWN}
      - {args: {xs: [unknown]}, gives: true}

  a_conditional_on_it_is_unknown:
    params: {a: dim}
    returns: dim
    value: 1 if a > 0 else 1
    examples:
      - {args: {a: unknown}, gives: unknown}

  a_comprehension_with_an_unknown_if_is_unknown:
    params: {xs: list(dim)}
    returns: dim
    value: len([x for x in xs if x > 0])
    examples:
      - {args: {xs: [1, unknown]}, gives: unknown}
      - {args: {xs: [1, 0]}, gives: 1}

  len_and_indexing_are_not_troubled:
    params: {xs: list(dim)}
    returns: u64
    value: len([x + 1 for x in xs]) + xs[0]
    examples:
      - {args: {xs: [3, unknown]}, gives: 5}

  known_is_never_unknown:
    params: {a: dim}
    returns: bool
    value: known(a + 1)
    examples:
      - {args: {a: unknown}, gives: false}
      - {args: {a: 0}, gives: true}

  a_sum_spreads_it:
    params: {xs: list(dim)}
    returns: dim
    value: sum(xs)
    examples:
      - {args: {xs: [1, unknown]}, gives: unknown}

  a_zero_decides_a_product:
    params: {xs: list(dim)}
    returns: dim
    value: prod(xs)
    examples:
      - {args: {xs: [unknown, 0]}, gives: 0}
      - {args: {xs: [9223372036854775807, 9223372036854775807, unknown]}, gives: unknown}
      - {args: {xs: [9223372036854775807, 2]}, fails: OVERFLOW}

  a_range_spreads_it:
    params: {n: dim}
    returns: dim
    value: len(range(n))
    examples:
      - {args: {n: unknown}, gives: unknown}

  an_index_spreads_it:
    params: {i: dim}
    returns: dim
    value: '[1, 2][i]'
    examples:
      - {args: {i: unknown}, gives: unknown}

  ravel_spreads_it:
    params: {at: list(u32), dims: list(dim)}
    returns: dim
    value: ravel(at, dims)
    examples:
      - {args: {at: [1, 1], dims: [unknown, 3]}, gives: unknown}
      - {args: {at: [1, 3], dims: [unknown, 3]}, fails: OUT_OF_RANGE}

  a_requirement_is_unknown_unless_another_is_false:
    params: {a: dim, b: u8}
    requires: [a > 0, b > 0]
    returns: u8
    value: b
    examples:
      - {args: {a: unknown, b: 1}, fails: UNKNOWN}
      - {args: {a: unknown, b: 0}, fails: INVALID}

  a_requirement_may_pass_if_unknown:
    params: {a: dim}
    requires: [{rule: a > 0, if_unknown: pass}]
    returns: dim
    value: a
    examples:
      - {args: {a: unknown}, gives: unknown}
      - {args: {a: 0}, fails: INVALID}

  a_call_that_would_give_unknown_is_unknown:
    params: {a: dim}
    returns: dim
    value: only_a_dim_can_store_it(a)
    examples:
      - {args: {a: unknown}, gives: unknown}

  an_unknown_argument_makes_the_call_unknown:
    params: {a: dim}
    returns: bool
    value: known(it_does_not_stop_later_operands(1, a))
    examples:
      - {args: {a: unknown}, gives: false}

  a_relation_is_true_false_or_unknown:
    params: {x: ordered}
    returns: dim
    value: 1 if x.below(3) else 0
    examples:
      - {args: {x: {a: 1, b: 2}}, gives: 1}
      - {args: {x: {a: 1, b: 3}}, gives: 0}
      - {args: {x: {a: 1, b: unknown}}, gives: unknown}

  comparing_with_unknown_asks_whether_it_is_known:
    params: {d: dim}
    let: {dynamic: -1}
    returns: u8
    value: >-
      sum(1 for test in [d == unknown, -1 == d, d * 2 == dynamic, d <= -1, d in [3, -1],
                         not d != unknown, not d != -1, not d > -1] if test)
    examples:
      - {args: {d: unknown}, gives: 8}
      - {args: {d: 3}, gives: 1}
      - {args: {d: 0}, gives: 0}

  searching_for_unknown_finds_it:
    params: {ds: list(dim)}
    returns: u8
    value: >-
      77 if ds == [-1, 4] else 10 * ds.count(unknown) + ds.index(-1) if -1 in ds
      else 99 if unknown not in ds else 0
    examples:
      - {args: {ds: [3, unknown, unknown]}, gives: 21}
      - {args: {ds: [unknown, 4]}, gives: 77}
      - {args: {ds: [3, 4]}, gives: 99}

  a_signed_minus_one_is_a_number:
    params: {a: dim, b: dim}
    returns: bool
    value: a - b == -1
    examples:
      - {args: {a: 1, b: 2}, gives: true}
      - {args: {a: unknown, b: 2}, fails: UNKNOWN}
