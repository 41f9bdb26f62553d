doc: Lists are worked out as they are read.

types:
  few:
    transparent: true
    fields:
      xs: {type: list(i64), max_size: 6}
  table:
    transparent: true
    fields:
      entries: map(u8)

functions:
  a_negative_index_counts_from_the_end:
    params: {xs: list(u8), i: i64}
    returns: u8
    value: xs[i]
    examples:
      - {args: {xs: [4, 5], i: -2}, gives: 4}
      - {args: {xs: [4, 5], i: 2}, fails: OUT_OF_RANGE}
      - {args: {xs: [4, 5], i: -3}, fails: OUT_OF_RANGE}
      - {args: {xs: [4], i: -9223372036854775808}, fails: OUT_OF_RANGE}

  a_slice_is_clamped:
    params: {xs: list(i8), a: i64, b: u64}
    returns: few
    value: few(xs=xs[a:b])
    examples:
      - {args: {xs: [1, 2, 3], a: -9223372036854775808, b: 18446744073709551615}, gives: [1, 2, 3]}
      - {args: {xs: [1, 2, 3], a: -2, b: 2}, gives: [2]}
      - {args: {xs: [1, 2, 3], a: 2, b: 1}, gives: []}

  a_slice_may_step_back:
    params: {xs: list(i8)}
    returns: few
    value: few(xs=xs[::-2] + reversed(xs[:2]))
    examples:
      - {args: {xs: [1, 2, 3, 4]}, gives: [4, 2, 2, 1]}
      - {args: {xs: []}, gives: []}

  clauses_nest_from_left_to_right:
    params: {n: u8}
    returns: few
    value: few(xs=[10 * i + j for i in range(n) if i != 1 for j in range(i) if j != 1])
    examples:
      - {args: {n: 4}, gives: [20, 30, 32]}

  a_range_may_count_down:
    params: {a: i8, step: i8}
    returns: few
    value: few(xs=range(a, -2, step))
    examples:
      - {args: {a: 3, step: -2}, gives: [3, 1, -1]}
      - {args: {a: 3, step: 1}, gives: []}
      - {args: {a: 3, step: 0}, fails: INVALID}

  a_range_is_measured_without_a_walk:
    params: {n: u64}
    returns: u64
    value: len(range(n)) + len(range(n)[-1:0])
    examples:
      - {args: {n: 18446744073709551615}, gives: 18446744073709551615}

  a_length_must_fit_u64:
    params: {n: u64}
    returns: u64
    value: len(range(n) + range(n))
    examples:
      - {args: {n: 9223372036854775808}, fails: OVERFLOW}

  zip_stops_at_the_shortest:
    params: {xs: list(u8), ys: list(u8)}
    returns: few
    value: few(xs=[i + x * y for i, (x, y) in enumerate(zip(xs, ys))])
    examples:
      - {args: {xs: [2, 3, 4], ys: [10, 100]}, gives: [20, 301]}

  an_element_fails_only_when_it_is_read:
    params: {xs: list(u8), i: u8}
    returns: u64
    value: '[6 // x for x in xs][i] + len([1 // 0])'
    examples:
      - {args: {xs: [0, 2], i: 1}, gives: 4}
      - {args: {xs: [0, 2], i: 0}, fails: INVALID}

  all_stops_at_a_false_element:
    params: {xs: list(u8)}
    returns: bool
    value: all(6 // x > 2 for x in xs)
    examples:
      - {args: {xs: [3, 0]}, gives: false}
      - {args: {xs: [1, 0]}, fails: INVALID}
      - {args: {xs: []}, gives: true}

  any_stops_at_a_true_element:
    params: {n: u64}
    returns: bool
    value: any(i > 2 for i in range(n))
    examples:
      - {args: {n: 18446744073709551615}, gives: true}
      - {args: {n: 0}, gives: false}

  membership_stops_at_a_match:
    params: {a: u8}
    returns: bool
    value: a in [1, 1 // 0]
    examples:
      - {args: {a: 1}, gives: true}
      - {args: {a: 2}, fails: INVALID}

  a_product_stops_at_a_zero:
    params: {a: u8}
    returns: u64
    value: prod([a, 1 // 0])
    examples:
      - {args: {a: 0}, gives: 0}
      - {args: {a: 1}, fails: INVALID}

  min_of_nothing_is_invalid:
    params: {xs: list(i8)}
    returns: i8
    value: min(xs)
    examples:
      - {args: {xs: [3, -1]}, gives: -1}
      - {args: {xs: []}, fails: INVALID}

  max_of_nothing_may_have_a_default:
    params: {xs: list(u8)}
    returns: i64
    value: max(xs, default=-1)
    examples:
      - {args: {xs: [3, 4]}, gives: 4}
      - {args: {xs: []}, gives: -1}

  index_finds_the_first_match:
    params: {xs: list(u8), a: u8}
    returns: u64
    value: 10 * xs.index(a) + xs.count(a)
    examples:
      - {args: {xs: [1, 2, 2], a: 2}, gives: 12}
      - {args: {xs: [1], a: 2}, fails: OUT_OF_RANGE}

  lists_are_equal_element_by_element:
    params: {xs: list(i8), ys: list(u64)}
    returns: bool
    value: xs == ys
    examples:
      - {args: {xs: [1, 2], ys: [1, 2]}, gives: true}
      - {args: {xs: [-1], ys: [18446744073709551615]}, gives: false}
      - {args: {xs: [1], ys: [1, 2]}, gives: false}

  unique_compares_every_pair:
    params: {xs: list(string)}
    returns: bool
    value: unique(xs)
    examples:
      - {args: {xs: [a, b, a]}, gives: false}
      - {args: {xs: [a, ab]}, gives: true}
      - {args: {xs: []}, gives: true}

  ravel_is_the_row_major_offset:
    params: {at: list(i64), dims: list(u64)}
    returns: u64
    value: ravel(at, dims)
    examples:
      - {args: {at: [1, 2], dims: [2, 3]}, gives: 5}
      - {args: {at: [], dims: []}, gives: 0}
      - {args: {at: [1], dims: [2, 3]}, fails: INVALID}
      - {args: {at: [1, 3], dims: [2, 3]}, fails: OUT_OF_RANGE}
      - {args: {at: [-1], dims: [2]}, fails: OUT_OF_RANGE}
      - {args: {at: [1, 0], dims: [18446744073709551615, 18446744073709551615]}, gives: 18446744073709551615}
      - {args: {at: [1, 1], dims: [2, 18446744073709551615]}, fails: OVERFLOW}

  len_of_text_counts_bytes:
    params: {s: string}
    returns: u64
    value: len(s)
    examples:
      - {args: {s: "é"}, gives: 2}

  a_string_compares_with_bytes:
    params: {s: string, b: bytes}
    returns: bool
    value: s == b and b == "a"
    examples:
      - {args: {s: a, b: a}, gives: true}
      - {args: {s: a, b: ab}, gives: false}

  a_missing_key_is_missing:
    params: {t: table}
    returns: u8
    value: t.entries["k"]
    examples:
      - {args: {t: {k: 3}}, gives: 3}
      - {args: {t: {j: 3}}, fails: MISSING}

  a_map_is_walked_by_its_sorted_keys:
    params: {t: table}
    returns: few
    value: few(xs=[t.entries[key] for key in t.entries if key != "c"])
    examples:
      - {args: {t: {b: 1, c: 2, a: 3}}, gives: [3, 1]}

  a_map_has_values_and_items:
    params: {t: table}
    returns: u64
    value: sum(t.entries.values()) + sum(len(k) * v for k, v in t.entries.items())
    examples:
      - {args: {t: {a: 1, bb: 2}}, gives: 8}

  membership_in_a_map_is_by_key:
    params: {t: table, key: string}
    returns: bool
    value: key not in t.entries
    examples:
      - {args: {t: {a: 1}, key: a}, gives: false}
      - {args: {t: {a: 1}, key: b}, gives: true}
