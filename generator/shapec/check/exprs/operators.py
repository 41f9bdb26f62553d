"""Arithmetic, logic and comparisons."""

from __future__ import annotations

import ast
import math
from typing import Any

from shapec.check.exprs.context import Context, brief
from shapec.check.exprs.expr_types import (
    describe,
    element_of,
    is_integer,
    is_number,
    is_signed,
    widened,
)
from shapec.check.exprs.unify import as_float, shared_type
from shapec.check.scope import Reported
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ListOf, MapOf
from shapec.model.types import (
    BOOL,
    DIM,
    F32,
    F64,
    I64,
    POINTER,
    STRING,
    U64,
    Enum,
    Field,
    Text,
    Union,
    is_flags,
)

_ARITHMETIC: dict[type, Any] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>",
}  # fmt: skip
_COMPARISONS: dict[type, Any] = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
_ON_BITS = ("&", "|", "^", "<<", ">>")
_ON_BOOLS = {"&": "and", "|": "or", "^": "!="}


def number_literal(cx: Context, node: ast.expr, value: float, *, negative: bool = False) -> Expr:
    if isinstance(value, float):
        if math.isinf(value):
            raise cx.fault(node, "this number is too large for an f64")
        return e.Const(F64, cx.text(node), -value if negative else value)
    if value > (-I64.low if negative else U64.high):
        hint = f"integers run from {I64.low} to {U64.high}"
        raise cx.fault(node, "this number does not fit in 64 bits", hint)
    return e.Const(I64 if negative else U64, cx.text(node), -value if negative else value)


def check_unary(cx: Context, node: ast.UnaryOp) -> Expr:
    inner = node.operand
    if isinstance(node.op, ast.Not):
        return e.Unary(BOOL, cx.text(node), "not", cx.condition(inner))
    if isinstance(node.op, ast.Invert):
        hint = 'write "not" for a bool; to flip bits, x ^ 0xFF with a mask of the width you mean'
        raise cx.fault(node, 'there is no "~" operator', hint)
    if isinstance(node.op, ast.UAdd):
        return cx.number(inner)
    if isinstance(inner, ast.Constant) and isinstance(inner.value, (int, float)):  # noqa: SIM102
        if not isinstance(inner.value, bool):
            return number_literal(cx, node, inner.value, negative=True)
    operand = cx.number(inner)
    return e.Unary(I64 if is_integer(operand.type) else F64, cx.text(node), "-", operand)


def check_binary(cx: Context, node: ast.BinOp) -> Expr:
    op = _ARITHMETIC.get(type(node.op))
    if isinstance(node.op, ast.Pow):
        raise cx.fault(node, 'there is no "**" operator', "write x * x, or 1 << n for a power of 2")
    if op is None:
        raise cx.fault(node, 'there is no "@" operator')
    left, right = cx.each((node.left, node.right))
    text = cx.text(node)
    if is_integer(left.type) and is_integer(right.type):
        if op == "/":
            hint = 'write "//" to round down, ceil_div(a, b) to round up, or f64(a) / b'
            raise cx.fault(node, '"/" is for floats, and both sides are integers', hint)
        return integer_operation(text, op, left, right)
    if op in _ON_BOOLS and (is_flags(left.type) or is_flags(right.type)):
        left, right = cx.unify((node.left, node.right), (left, right), f'the sides of "{op}"')
        return e.Binary(left.type, text, op, left, right)
    if op == "+" and isinstance(left.type, ListOf) and isinstance(right.type, ListOf):
        sides = cx.unify((node.left, node.right), (left, right), 'the sides of "+"')
        return e.Concat(shared_type(sides), text, *sides)
    if not (is_number(left.type) and is_number(right.type)):
        found = f"{describe(left.type)} and {describe(right.type)}"
        raise cx.fault(node, f'"{op}" cannot take {found}', _operand_hint(op, left, right))
    if op not in ("+", "-", "*", "/"):
        hint = "write floor(a / b)" if op == "//" else "use floor(), ceil() or round() first"
        raise cx.fault(node, f'"{op}" is for integers, not floats', hint)
    left, right = (as_float(side) if is_integer(side.type) else side for side in (left, right))
    return e.Binary(F64, text, op, left, right)


def integer_operation(text: str, op: Any, left: Expr, right: Expr) -> Expr:  # noqa: ANN401
    if op == "-":
        type = I64
    elif op == "%":
        type = I64 if is_signed(right.type) else U64
    else:
        type = U64 if op in _ON_BITS else widened((left.type, right.type))
    return e.Binary(type, text, op, left, right)


def _operand_hint(op: str, left: Expr, right: Expr) -> str:
    types = (left.type, right.type)
    if types == (BOOL, BOOL) and op in _ON_BOOLS:
        return f'write "{_ON_BOOLS[op]}"'
    if BOOL in types:
        return "to count a bool, write (1 if x else 0)"
    if any(isinstance(type, ListOf) for type in types):
        if op == "+" and not all(isinstance(type, ListOf) for type in types):
            return "to add an element, write xs + [x]"
        return "use a comprehension: [... for x in xs]"
    return ""


def check_logic(cx: Context, node: ast.BoolOp) -> Expr:
    operands = tuple(cx.each(node.values, cx.condition))
    return e.Logic(BOOL, cx.text(node), "and" if isinstance(node.op, ast.And) else "or", operands)


def check_choice(cx: Context, node: ast.IfExp) -> Expr:
    then, condition, otherwise = cx.each(
        (node.body, node.test, node.orelse),
        lambda part: cx.condition(part) if part is node.test else cx.check(part),
    )
    if isinstance(then.type, MapOf):
        hint = "put the look-up inside: a[key] if condition else b[key]"
        raise cx.fault(node, "a conditional cannot choose a map", hint)
    sides = cx.unify((node.body, node.orelse), (then, otherwise), "the sides of a conditional")
    return e.Choice(shared_type(sides), cx.text(node), condition, *sides)


def check_comparison(cx: Context, node: ast.Compare) -> Expr:
    before = cx.size
    expr = _comparison(cx, node)
    if any(
        isinstance(x, e.Choice) for x in (expr.operands if isinstance(expr, e.Logic) else [expr])
    ):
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
    is_order = sign not in ("==", "!=")
    if not (is_integer(left.type) and is_integer(right.type)):
        for node, side in zip(nodes, (left, right), strict=True):
            if is_order and not is_number(side.type):
                message = f'"{sign}" is for numbers, but {brief(side.text)} is '
                raise cx.fault(node, message + describe(side.type), _order_hint(side))
        left, right = compared(cx, nodes, left, right)
    compare = e.Compare(BOOL, text, sign, left, right)
    return compare if is_order else _with_absence(compare)


def compared(
    cx: Context, nodes: tuple[ast.expr, ast.expr], left: Expr, right: Expr
) -> tuple[Expr, Expr]:
    """Two values as they are compared."""
    cx.no_tuples(nodes[0], left)
    cx.no_tuples(nodes[1], right)
    a, b = cx.converter.unify(_rounded(cx, left, right))
    if a is None or b is None:
        raise _incomparable(cx, nodes, left, right)
    return a, b


def _rounded(cx: Context, left: Expr, right: Expr) -> tuple[Expr, Expr]:
    if element_of(left.type) is F32:
        return left, cx.converter.round_literals(right)
    if element_of(right.type) is F32:
        return cx.converter.round_literals(left), right
    return left, right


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
    if isinstance(items.type, Text):
        raise cx.mismatch(nodes[1], items, "a list", 'text cannot be searched; write ["a", "b"]')
    items = cx.no_tuples(nodes[1], cx.as_sequence(nodes[1], items))
    item, items = _rounded(cx, item, items)
    element = element_of(items.type)
    if not isinstance(item.type, (ListOf, MapOf)):
        if sought := cx.converter.convert(item, element):
            return e.Contains(BOOL, text, sought, items)
        if searched := cx.converter.convert(items, ListOf(item.type)):
            return e.Contains(BOOL, text, item, searched)
    raise cx.fault(nodes[0], f"{describe(item.type)} cannot be in {describe(items.type)}")


def _incomparable(
    cx: Context, nodes: tuple[ast.expr, ast.expr], left: Expr, right: Expr
) -> Reported:
    hint = ""
    for one, other in ((left, right), (right, left)):
        if isinstance(one.type, Enum) and other.text in one.type.members:
            hint = f'a member is written as a string: "{other.text}"'
        elif isinstance(one.type, Enum) and is_integer(other.type):
            hint = hint or "a member is written as a string, not as its number"
        elif isinstance(one.type, Union) and isinstance(other.type, Text):
            hint = f"to test which variant it holds, write {brief(one.text, '...')}.kind"
        elif one.type is BOOL and is_integer(other.type):
            hint = "a bool is true or false, not 1 or 0"
    message = f"cannot compare {describe(left.type)} with {describe(right.type)}"
    if cx.written.is_full():
        return Reported()
    return cx.scope.faults.add(cx.written.place(*nodes), message, hint)


def _order_hint(side: Expr) -> str:
    if isinstance(side.type, ListOf):
        return "compare its len(), or each element: all(x < y for x in xs)"
    if isinstance(side.type, Enum):
        return 'list the members that you mean: x in ["a", "b"]'
    return "compare its len()" if isinstance(side.type, (Text, MapOf)) else ""


def _presence(cx: Context, node: ast.Compare) -> Expr:
    negated = isinstance(node.ops[0], ast.IsNot)
    other = node.comparators[0]
    if not isinstance(other, ast.Constant) or other.value is not None:
        is_null = cx.text(other).lower() in ("null", "none", "nullptr", "nil")
        hint = "write None" if is_null else f'write "{"!=" if negated else "=="}"'
        if cx.text(other) == "unknown":
            hint = f"write {'' if negated else 'not '}known({brief(cx.text(node.left), '...')})"
        raise cx.fault(other, '"is" can only test for None', hint)
    tested = subject = cx.check(node.left)
    while isinstance(tested, e.Name) and isinstance(tested.target, e.Let):
        tested = tested.target.value
    has = _has(tested, cx.text(node))
    if has is None and subject.type is POINTER:
        null = e.Const(POINTER, "None", 0)
        return e.Compare(BOOL, cx.text(node), "!=" if negated else "==", subject, null)
    if has is None:
        message = f"{brief(subject.text)} is not an optional field, so it is never None"
        raise cx.fault(node.left, message, _presence_hint(tested))
    return has if negated else e.Unary(BOOL, has.text, "not", has)


def _has(expr: Expr, text: str) -> e.Has | None:
    """The test that `expr` is present, if it is an optional field or parameter."""
    match expr:
        case e.Get(base=base, field=Field(optional=True) as field):
            return e.Has(BOOL, text, base, field)
        case e.Name(target=Field(optional=True) as param):
            return e.Has(BOOL, text, None, param)
    return None


def _with_absence(compare: e.Compare) -> Expr:
    """Makes an optional parameter compare as optional fields do: two absent ones are equal."""
    left, right = (_has(x, f"{x.text} is not None") for x in (compare.left, compare.right))
    if left is None or right is None or (left.base and right.base):
        return compare
    both = e.Logic(BOOL, f"{left.text} and {right.text}", "and", (left, right))
    alike = e.Compare(BOOL, f"({left.text}) {compare.op} ({right.text})", compare.op, left, right)
    return e.Choice(BOOL, compare.text, both, compare, alike)


def _presence_hint(tested: Expr) -> str:
    if isinstance(tested, e.Lookup):
        return f"write {brief(tested.key.text, 'key')} in {brief(tested.base.text, '...')}"
    if isinstance(tested, e.Get) and isinstance(tested.base.type, Union):
        return f'write kind == "{tested.field.name}"'
    if tested.type is DIM:
        return f"to test for an unknown extent, write known({brief(tested.text, '...')})"
    return 'give the field "optional: true"' if isinstance(tested, e.Get) else ""
