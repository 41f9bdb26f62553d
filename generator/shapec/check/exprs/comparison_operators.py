"""Comparisons, membership, and tests for absence."""

from __future__ import annotations

import ast
from typing import Any

from shapec.check.exprs import unknowns
from shapec.check.exprs.absence import has_field, negated, presence
from shapec.check.exprs.context import OPTIONAL, Context, brief
from shapec.check.exprs.expr_types import describe, element_of, is_integer, is_number
from shapec.check.exprs.name_lookup import kind_test
from shapec.check.exprs.rounding import rounded_alike
from shapec.check.exprs.unify import as_float
from shapec.check.scope import Reported
from shapec.model import exprs as e
from shapec.model.exprs import BYTE, Expr, ListOf, MapOf
from shapec.model.types import BOOL, DIM, F32, F64, POINTER, STRING, Enum, Text, Union, is_flags

Sign = Any  # the `op` of a Compare

_COMPARISONS: dict[type, Sign] = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip


def check_comparison(cx: Context, node: ast.Compare) -> Expr:
    before = cx.size
    expr = _comparison(cx, node)
    if e.Choice in map(type, expr.operands if isinstance(expr, e.Logic) else [expr]):
        cx.grow(2, 2 * (cx.size - before))  # see _with_absence
    return expr


def _comparison(cx: Context, node: ast.Compare) -> Expr:
    nodes = [node.left, *node.comparators]
    if len(nodes) == 2:
        op = node.ops[0]
        if isinstance(op, (ast.Is, ast.IsNot)):
            return _presence(cx, node)
        left, right = cx.each(nodes)
        return _compare(cx, cx.text(node), op, (nodes[0], nodes[1]), left, right)
    if any(isinstance(op, (ast.Is, ast.IsNot)) for op in node.ops):
        raise cx.fault(node, '"is" cannot be part of a chain', "put its test in parentheses")
    exprs = cx.each(nodes, lambda part: _link(cx, part, twice=part not in (nodes[0], nodes[-1])))
    parts = []
    for i, op in enumerate(node.ops):
        text = cx.written.text(nodes[i], nodes[i + 1])
        parts.append(_compare(cx, text, op, (nodes[i], nodes[i + 1]), exprs[i], exprs[i + 1]))
    return e.Logic(BOOL, cx.text(node), "and", tuple(parts))


def _link(cx: Context, node: ast.expr, *, twice: bool) -> Expr:
    before = cx.size
    expr = cx.check(node)
    if twice:
        cx.grow(0, cx.size - before)
    return expr


def _compare(
    cx: Context, text: str, op: ast.cmpop, nodes: tuple[ast.expr, ast.expr], left: Expr, right: Expr
) -> Expr:
    if isinstance(op, ast.In):
        return _contains(cx, text, nodes, left, right)
    if isinstance(op, ast.NotIn):
        return e.Unary(BOOL, text, "not", _contains(cx, text, nodes, left, right))
    sign = _COMPARISONS[type(op)]
    if sign in ("==", "!="):
        return equality(cx, text, sign, nodes, left, right)
    if left.type is BYTE or right.type is BYTE:
        left, right = (cx.converter.adapt(side, BYTE) or side for side in (left, right))
    for node, side in (nodes[0], left), (nodes[1], right):
        if not is_number(side.type):
            message = f'"{sign}" is for numbers, but {brief(side.text)} is '
            raise cx.fault(node, message + describe(side.type), _order_hint(side))
    return unknowns.comparison(text, sign, left, right) or _shown_exactly(
        e.Compare(BOOL, text, sign, *_compared(cx, nodes, left, right))
    )


def equality(
    cx: Context, text: str, sign: Sign, nodes: tuple[ast.expr, ast.expr], left: Expr, right: Expr
) -> Expr:
    left, right = _compared(cx, nodes, left, right)
    if test := unknowns.comparison(text, sign, left, right):
        return test
    compare = e.Compare(BOOL, text, sign, left, right)
    has_left, has_right = _optional(left), _optional(right)
    if has_left and has_right:
        return _with_absence(compare, has_left, has_right)
    return _shown_exactly(compare)


def _compared(
    cx: Context, nodes: tuple[ast.expr, ast.expr], left: Expr, right: Expr
) -> tuple[Expr, Expr]:
    """Two values as they are compared."""
    if is_integer(left.type) and is_integer(right.type):
        return left, right
    cx.no_tuples(nodes[0], left)
    cx.no_tuples(nodes[1], right)
    a, b = cx.converter.unify(rounded_alike(cx.converter, left, right))
    if a is None or b is None:
        raise _incomparable(cx, nodes, left, right)
    return a, b


def _shown_exactly(compare: e.Compare) -> Expr:
    """Widens an f32 beside an f64, since a message could show the two with the same digits."""
    if F32 not in (compare.left.type, compare.right.type):
        return compare
    sides = (compare.left, compare.right)
    if not any(side.type is F64 and not isinstance(side, e.Const) for side in sides):
        return compare
    left, right = (
        as_float(side) if side.type is F32 and not isinstance(side, e.Const) else side
        for side in sides
    )
    return compare._replace(left=left, right=right)


def _contains(
    cx: Context, text: str, nodes: tuple[ast.expr, ast.expr], item: Expr, items: Expr
) -> Expr:
    if is_flags(items.type):
        flag = cx.converter.adapt(item, items.type) if item.type is STRING else None
        if flag is None:
            hint = "write a flag's name in quotes; for a set of them, a & b == a"
            raise cx.mismatch(nodes[0], item, "the name of a flag", hint)
        shared = e.Binary(items.type, text, "&", flag, items)
        return e.Compare(BOOL, text, "!=", shared, e.Const(items.type, "[]", 0))
    if isinstance(items.type, Text) and isinstance(item.type, Text):
        return e.Search(BOOL, text, "in", items, item)
    items = cx.no_tuples(nodes[1], cx.as_sequence(nodes[1], items))
    item, items = rounded_alike(cx.converter, item, items)
    element = element_of(items.type)
    if not isinstance(item.type, (ListOf, MapOf)):
        if sought := cx.converter.convert(item, element):
            return unknowns.membership(e.Contains(BOOL, text, sought, items))
        if searched := cx.converter.convert(items, ListOf(item.type)):
            return unknowns.membership(e.Contains(BOOL, text, item, searched))
    raise cx.fault(nodes[0], f"{describe(item.type)} cannot be in {describe(items.type)}")


def _incomparable(
    cx: Context, nodes: tuple[ast.expr, ast.expr], left: Expr, right: Expr
) -> Reported:
    hint = ""
    for one, other in ((left, right), (right, left)):
        if isinstance(one.type, Enum) and other.text in one.type.members:
            hint = f'a member is written as a string: "{other.text}"'
        elif isinstance(one.type, Enum) and is_integer(other.type):
            hint = hint or f"write a member as a string, or int({brief(one.text, '...')})"
        elif isinstance(one.type, Union) and isinstance(other.type, Text):
            hint = f"to test which variant it holds, write {brief(one.text, '...')}.kind"
        elif one.type is BYTE and isinstance(other.type, Text):
            hint = "only a literal of one byte stands for a byte; for more, compare a slice"
        elif one.type is BOOL and is_integer(other.type):
            hint = "a bool is true or false, not 1 or 0"
    message = f"cannot compare {describe(left.type)} with {describe(right.type)}"
    return cx.written.fault(nodes[0], message, hint, last=nodes[1])


def _order_hint(side: Expr) -> str:
    if isinstance(side.type, ListOf):
        return "compare its len(), or each element: all(x < y for x in xs)"
    if isinstance(side.type, Enum):
        return 'list the members that you mean: x in ["a", "b"]'
    return "compare its len()" if isinstance(side.type, (Text, MapOf)) else ""


def _presence(cx: Context, node: ast.Compare) -> Expr:
    is_not = isinstance(node.ops[0], ast.IsNot)
    other = node.comparators[0]
    if not isinstance(other, ast.Constant) or other.value is not None:
        is_null = cx.text(other).lower() in ("null", "none", "nullptr", "nil")
        hint = "write None" if is_null else f'write "{"!=" if is_not else "=="}"'
        if cx.text(other) == "unknown":
            hint = f"write {'' if is_not else 'not '}known({brief(cx.text(node.left), '...')})"
        raise cx.fault(other, '"is" can only test for None', hint)
    subject = cx.check(node.left, OPTIONAL)
    has = presence(cx, subject)
    if has is None and subject.type is POINTER:
        null = e.Const(POINTER, "None", 0)
        return e.Compare(BOOL, cx.text(node), "!=" if is_not else "==", subject, null)
    if has is None:
        message = f"{brief(subject.text)} is not an optional field, so it is never None"
        raise cx.fault(node.left, message, _presence_hint(unknowns.resolved(subject)))
    has = has._replace(text=cx.text(node))
    return has if is_not else negated(has, has.text)


def _optional(expr: Expr) -> Expr | None:
    """The test that `expr` is present, if it is an optional field, parameter or let."""
    return expr.present if isinstance(expr, e.Maybe) else has_field(expr)


def _with_absence(compare: e.Compare, left: Expr, right: Expr) -> Expr:
    """Makes optional values compare as optional fields do: two absent ones are equal."""
    if isinstance(compare.left, e.Get) and isinstance(compare.right, e.Get):
        return compare
    both = e.Logic(BOOL, f"{left.text} and {right.text}", "and", (left, right))
    alike = e.Compare(BOOL, f"({left.text}) {compare.op} ({right.text})", compare.op, left, right)
    return e.Choice(BOOL, compare.text, both, compare, alike)


def _presence_hint(tested: Expr) -> str:
    if isinstance(tested, e.Lookup):
        return f"write {brief(tested.key.text, 'key')} in {brief(tested.base.text, '...')}"
    if isinstance(tested, e.Get) and isinstance(tested.base.type, Union):
        return f"write {kind_test(tested.base, tested.field)}"
    if tested.type is DIM:
        return f"to test for an unknown extent, write known({brief(tested.text, '...')})"
    return 'give the field "optional: true"' if isinstance(tested, e.Get) else ""
