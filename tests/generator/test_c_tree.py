"""The tree of C that rules become: its printer and its passes."""

import pytest

from shapec.lower.rules import passes
from shapec.lower.rules import tree as c
from shapec.lower.rules.conditions import flag
from shapec.lower.rules.printer import Printer

A_PLUS_B = c.Binary("a", "+", "b")


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (c.Binary(A_PLUS_B, "-", A_PLUS_B), "a + b - (a + b)"),
        (c.Binary(A_PLUS_B, "*", c.Cast("int", A_PLUS_B)), "(a + b) * (int)(a + b)"),
        (c.Binary(c.Binary(A_PLUS_B, "&", "m"), "==", "n"), "((a + b) & m) == n"),
        (c.Unary("-", c.Literal("-1")), "-(-1)"),
        (c.Member(c.deref(c.Cast("const t *", "NULL")), "x"), "((const t *)NULL)->x"),
        (c.address(c.deref("p")), "p"),
        (c.Index(c.Ternary(flag("f"), "a", "b"), A_PLUS_B), "(f ? a : b)[a + b]"),
        (c.Junction(False, (c.Junction(True, (flag("f"), flag("g"))), flag("h"))), "(f && g) || h"),
    ],
)
def test_parentheses_go_where_they_are_needed(code, text):
    assert Printer().code(code) == text


def test_a_local_that_only_a_string_or_a_member_names_is_dead():
    statements = [
        c.Declare("size", "int", "n"),
        c.If(flag("f"), [c.Assign("size", "m")], []),
        c.Return(c.call("g", c.Literal('"size"'), c.Member("s", "size"))),
    ]
    assert passes.drop_dead_code(statements) == statements[-1:]


def test_no_case_of_a_switch_falls_through():
    cases = (
        c.Case(("A", "B"), [c.Assign("size", c.number(4))]),
        c.Case((), [c.Return("size")]),
    )
    assert Printer().lines([c.Switch("k", cases)]) == [
        "switch (k) {",
        "case A:",
        "case B:",
        "    size = 4;",
        "    break;",
        "default:",
        "    return size;",
        "}",
    ]
