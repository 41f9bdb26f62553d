"""The tree of C that rules become: its printer and its passes."""

import pytest

from shapec.lower.rules import branches, integers, passes, printer
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import flag
from shapec.model.types import U64
from strategies import model_of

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
    assert printer.expression(code) == text


def test_a_local_that_only_a_string_or_a_member_names_is_dead():
    statements = [
        c.Declare("size", "int", "n"),
        c.If(flag("f"), [c.Assign("size", "m")], []),
        c.Return(c.call("g", c.Literal('"size"'), c.Member("s", "size"))),
    ]
    assert passes.drop_dead_code(statements) == statements[-1:]


def test_a_choice_by_label_is_a_switch_with_no_impossible_case():
    body, number = Builder(model_of("prefix: p\nconstants: {n: 1}"), ["k"]), integers.literal
    cases = [
        ([number(0), number(1)], lambda: number(4)),
        ([number(9)], lambda: number(5)),
        ([], lambda: number(18)),
    ]
    value = branches.select(body, integers.exact("k", "uint8_t", 0, 3), cases, U64, "size")
    body.leave(c.Return(value.code))
    assert value.span == (4, 18)
    assert printer.lines(body.statements()) == [
        "uint64_t size = 0u;",
        "switch (k) {",
        "case 0:",
        "case 1:",
        "    size = 4;",
        "    break;",
        "default:",
        "    size = 18;",
        "    break;",
        "}",
        "return size;",
    ]
