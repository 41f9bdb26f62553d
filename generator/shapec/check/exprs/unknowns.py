"""Comparisons with `unknown`, or with the -1 that stands for it, which ask whether one is known.

Read as other comparisons are, they would be unknown in just the case that they test for.
"""

from __future__ import annotations

from shapec.check.exprs.absence import FALSE, negated
from shapec.check.exprs.expr_types import element_of, is_integer, is_signed
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf
from shapec.model.types import BOOL
from shapec.model.values import UNKNOWN_DIM

_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


def comparison(text: str, sign: str, left: Expr, right: Expr) -> Expr | None:
    """The test that the comparison stands for, if it is one of these."""
    for op, value, other in ((sign, left, right), (_MIRRORED[sign], right, left)):
        if _is_marker(other, value.type):
            if op in ("==", "!=") or (
                op in (">", "<=") and is_integer(value.type) and _is_minus_one(other)
            ):
                known = e.Unary(BOOL, text, "known", value)
                return known if op in ("!=", ">") else negated(known, text)
        elif isinstance(value.type, ListOf) and _markers(other, value.type.element):
            same = _same_elements(text, value, _elements(other))
            return same if op == "==" else negated(same, text)
    return None


def membership(test: e.Contains) -> Expr:
    item, items, text = test.item, test.items, test.text
    if _is_marker(item, element_of(items.type)):
        each = e.Variable("item", element_of(items.type))
        loop = (e.Clause(each, items, ()),)
        tests = e.Comprehension(ListOf(BOOL), text, _is_unknown(text, e.named(each)), loop)
        return e.Reduce(BOOL, text, "any", tests)
    if not _markers(items, item.type):
        return test
    others = tuple(x for x in _elements(items) if not _is_marker(x, item.type))
    rest = test._replace(items=e.Items(items.type, items.text, others))
    return e.Logic(BOOL, text, "or", (_is_unknown(text, item), rest))


def _same_elements(text: str, items: Expr, wanted: tuple[Expr, ...]) -> Expr:
    tests: list[Expr] = [e.Compare(BOOL, text, "==", e.length(items), e.natural(len(wanted)))]
    for at, other in enumerate(wanted):
        item = e.Index(element_of(items.type), f"{items.text}[{at}]", items, e.natural(at))
        tests.append(
            comparison(text, "==", item, other) or e.Compare(BOOL, text, "==", item, other)
        )
    whole = e.Logic(BOOL, text, "and", tuple(tests[1:]))
    return e.Choice(BOOL, text, tests[0], whole if wanted[1:] else tests[1], FALSE)


def _is_unknown(text: str, value: Expr) -> Expr:
    return negated(e.Unary(BOOL, text, "known", value), text)


def _is_marker(expr: Expr, beside: ExprType) -> bool:
    """Whether it is `unknown`, or -1 beside an integer that is never negative."""
    literal = resolved(expr)
    if not isinstance(literal, e.Const) or literal.value not in (None, UNKNOWN_DIM):
        return False
    return literal.value is None or (is_integer(beside) and not is_signed(beside))


def _is_minus_one(expr: Expr) -> bool:
    literal = resolved(expr)
    return isinstance(literal, e.Const) and literal.value == UNKNOWN_DIM


def _markers(items: Expr, beside: ExprType) -> bool:
    return any(_is_marker(element, beside) for element in _elements(items))


def _elements(items: Expr) -> tuple[Expr, ...]:
    """Those of a list that is written out."""
    written = resolved(items)
    return written.elements if isinstance(written, e.Items) else ()


def resolved(expr: Expr) -> Expr:
    """What it stands for, if it names a let."""
    while isinstance(expr, e.Name) and isinstance(expr.target, e.Let):
        expr = expr.target.value
    return expr
