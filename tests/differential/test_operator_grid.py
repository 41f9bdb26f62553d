"""Each integer operator, on each pair of ranges that the lowering treats apart, at their edges."""

from itertools import product

import pytest
from batches import Case, describe, in_c, in_python

from strategies import flow, model_of

OPERANDS = ["u8", "u32", "u64", "i64", "dim"]
OPERANDS += [{"type": "i8", "max": 3}, {"type": "i64", "min": -5, "max": -1}]
FORMS = [f"a {op} b" for op in ("+", "-", "*", "//", "%", "&", "<<", ">>")]
FORMS += ["ceil_div(a, b)", "min(a, b)", "max(a, b)", "(a - 1) // b", "1 if a - 1 < b else 0"]
FORMS += ["7 // (a - b) if a >= b else b - a - 2"]


def edges(item):
    low = item.min.value if item.min else item.type.low
    high = item.max.value if item.max else item.type.high
    marks = [low, low + 1, -7, -2, -1, 0, 1, 2, 7, 63, 64, 2**32, 2**63, high - 1, high]
    return {
        mark for mark in marks if low <= mark <= high or (mark == -1 and item.type.name == "dim")
    }


@pytest.mark.parametrize("build", ["gcc", "portable"])
def test_c_agrees_with_exact_arithmetic(tmp_path, build):
    text = "prefix: d\nfunctions:\n"
    for number, (form, a, b) in enumerate(product(FORMS, OPERANDS, OPERANDS)):
        returns = "u64" if (number % 2 == 0) == (build == "gcc") else "i64"
        body = {"params": {"a": a, "b": b}, "returns": returns, "value": form}
        text += f"  fn{number}: {flow(body)}\n"
    schema = model_of(text, "t")
    cases = [
        Case(function, None, {"a": a, "b": b})
        for function in schema.functions.values()
        for a, b in product(*(edges(param.item) for param in function.params.values()))
    ]
    for case, got in zip(cases, in_c(tmp_path, text, schema, cases, build), strict=True):
        assert got[:2] == in_python(case)[:2], describe(text, case)
