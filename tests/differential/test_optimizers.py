"""Forms that have drawn a false warning from an optimizer, or a wrong answer."""

import json
from itertools import product

import pytest
from batches import Case, in_c, in_python

import support
from strategies import model_of

SLICES = ["a::-2", "a::2", ":a:-1", "a:", "a::-1", "1:a", "::-3"]
FIELDS = {
    "n": {"type": "u8", "max": 4},
    "fixed": {"type": "list(i32)", "size": 4},
    "counted": {"type": "list(i32)", "size": "n"},
    "dims": {"type": "list(dim)", "size": "n"},
    "bounded": {"type": "list(i32)", "max_size": 4},
}
SHORT = {"fields": {"xs": {"type": "list(i64)", "max_size": 4}}}
RECEIVER = {
    "n": 3,
    "fixed": (1, 2, 3, 4),
    "counted": (5, 6, 7),
    "dims": (2, 3, 4),
    "bounded": (8, 9, 10, 11),
}
ENDS = [-(2**63), -128, -3, -1, 0, 1, 3, 127, 2**63 - 1]


@pytest.mark.parametrize("cc", ["gcc", "clang"])
def test_slices_and_ranges_are_right_and_quiet_when_optimized(tmp_path, cc):
    support.need_tools(cc)
    lists = product(list(FIELDS)[1:], SLICES, ["1", "2", "-2", "a"])
    values = [f"{name}[{part}][{index}]" for name, part, index in lists]
    values += [f"{name}[a + 4] + sum({name}[4 + i] for i in range(a))" for name in list(FIELDS)[1:]]
    values += [f"len(range({ends}, {step})) // 4" for ends in ("d, b", "b, d") for step in (3, -3)]
    values += ["prod(dims[1:])", "prod(dims[a:])", "prod(dims[:a])"]
    values += [
        "len(short(xs=[counted[i + 2] for i in range(n)]).xs)",
        "len(short(xs=[prod(dims[i + 1:]) for i in range(n)]).xs)",
        "sum(short(xs=[x + counted[i + 1] for i, x in enumerate(bounded)]).xs)",
    ]
    params = {"a": "i64", "b": "i8", "d": "dim"}
    functions = {
        f"f{n}": {"params": params, "returns": "i64", "value": x} for n, x in enumerate(values)
    }
    text = json.dumps({"types": {"short": SHORT, "s": {"fields": FIELDS, "functions": functions}}})
    schema = model_of(text, "t")
    cases = [
        Case(function, RECEIVER, {"a": a, "b": -128, "d": max(a, -1)})
        for function in schema.types["s"].functions.values()
        for a in ENDS
    ]
    build = "optimized" if cc == "gcc" else "optimized clang"
    assert in_c(tmp_path, text, schema, cases, build) == list(map(in_python, cases))


def test_a_checked_sum_that_indexes_a_list_of_fixed_length_draws_no_warning(tmp_path):
    params = {"b": {"type": "i64", "min": -5, "max": 2}, "c": {"type": "i64", "min": 5}}
    values = [
        f"0 if b - 1 != 0 else {xs}[c + b{x}]" for xs in ("[1, 2, 3]", "fixed") for x in ("", "+1")
    ]
    functions = {
        f"f{n}": {"params": params, "returns": "i64", "value": x} for n, x in enumerate(values)
    }
    text = json.dumps({"types": {"s": {"fields": FIELDS, "functions": functions}}})
    schema = model_of(text, "t")
    cases = [
        Case(function, RECEIVER, {"b": 1, "c": c})
        for function in schema.types["s"].functions.values()
        for c in (5, 2**63 - 1)
    ]
    assert in_c(tmp_path, text, schema, cases, "optimized") == list(map(in_python, cases))


def test_a_loop_that_always_fails_draws_no_warning(tmp_path):
    schema = """
        types:
          u:
            variants: {a: u8, b: u8}
            functions:
              f: {requires: [a > 0], returns: u64, value: "prod(x for x in [b, b, b])"}
    """
    main = '#include "t.gen.h"\nint main(void) { t_u v = T_U_INIT; uint64_t n; v.as.a = 1;'
    main += "return t_u_f(&n, &v, NULL) != SHAPEC_WRONG_KIND; }"
    support.run_c(tmp_path, schema, main, flags=["-O2"], sanitize=False)
