"""Arithmetic and logic."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from typing import Any

from shapec.check.exprs.context import Context
from shapec.check.exprs.expr_types import (
    describe,
    element_of,
    is_integer,
    is_number,
    is_signed,
    widened,
)
from shapec.check.exprs.unify import as_float, shared_type
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf
from shapec.model.types import BOOL, F64, I64, U64, Enum, Type, is_flags
from shapec.read.scalars import Hex

_ARITHMETIC: dict[type, Any] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>",
    ast.Pow: "**",
}  # fmt: skip
_ZERO = e.natural(0)
_ON_BITS = ("&", "|", "^", "<<", ">>")
_ON_BOOLS = {"&": "and", "|": "or", "^": "!="}


def number_literal(cx: Context, node: ast.expr, value: float, *, negative: bool = False) -> Expr:
    text = cx.text(node)
    if isinstance(value, float):
        if math.isinf(value):
            raise cx.fault(node, "this number is too large for an f64")
        return e.Const(F64, text, -value if negative else value)
    if value > (-I64.low if negative else U64.high):
        hint = f"integers run from {I64.low} to {U64.high}"
        raise cx.fault(node, "this number does not fit in 64 bits", hint)
    digits = text.strip("-() ")
    is_hex = digits[:2] in ("0x", "0X")
    value = Hex.of(-1 if negative else 1, digits) if is_hex else -value if negative else value
    return e.Const(I64 if negative else U64, text, value)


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
    return e.Unary(I64 if is_integer(operand.type) else operand.type, cx.text(node), "-", operand)


def check_binary(cx: Context, node: ast.BinOp) -> Expr:
    op = _ARITHMETIC.get(type(node.op))
    if op is None:
        raise cx.fault(node, 'there is no "@" operator')
    size = cx.size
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
    items, count = (right, left) if is_integer(left.type) else (left, right)
    if op == "*" and isinstance(items.type, ListOf) and is_integer(count.type):
        if isinstance(items, e.Items) and len(only := items.elements) == 1:
            return _each_of_range(text, items.type, count, lambda _: only[0])
        cx.grow(4, 2 * (cx.size - size))
        return _repeated(text, cx.no_tuples(node, items), count)
    if op == "+" and isinstance(left.type, ListOf) and isinstance(right.type, ListOf):
        sides = cx.unify((node.left, node.right), (left, right), 'the sides of "+"')
        return e.Concat(shared_type(sides), text, *sides)
    if not (is_number(left.type) and is_number(right.type)):
        found = f"{describe(left.type)} and {describe(right.type)}"
        raise cx.fault(node, f'"{op}" cannot take {found}', _operand_hint(op, left, right))
    if op not in ("+", "-", "*", "/"):
        hint = "write floor(a / b)" if op == "//" else "use floor(), ceil() or round() first"
        hint = "write x * x" if op == "**" else hint
        raise cx.fault(node, f'"{op}" is for integers, not floats', hint)
    left, right = (as_float(side) if is_integer(side.type) else side for side in (left, right))
    return e.Binary(F64, text, op, left, right)


def _repeated(text: str, items: Expr, count: Expr) -> Expr:
    """`xs * n` as `[xs[i % len(xs)] for i in range(n * len(xs))]`, measured with no walk."""
    length = e.length(items)
    if is_signed(count.type):
        least = e.Items(ListOf(I64), f"[{count.text}, 0]", (count, _ZERO))
        count = e.Reduce(U64, f"max({count.text}, 0)", "max", least)

    def element(i: Expr) -> Expr:
        at = e.Binary(U64, f"i % {length.text}", "%", i, length)
        return e.Index(element_of(items.type), f"{items.text}[{at.text}]", items, at)

    total = e.Binary(U64, f"len({text})", "*", count, length)
    return _each_of_range(text, items.type, total, element)


def _each_of_range(text: str, type: ExprType, count: Expr, element: Callable[[Expr], Expr]) -> Expr:
    i = e.Variable("_", widened([count.type]))
    numbers = e.Range(ListOf(i.type), f"range({count.text})", _ZERO, count, e.natural(1))
    return e.Comprehension(type, text, element(e.named(i)), (e.Clause(i, numbers, ()),))


def integer_operation(text: str, op: Any, left: Expr, right: Expr) -> Expr:  # noqa: ANN401
    type: Type
    if op == "-":
        type = I64
    elif op == "bit":
        type = BOOL
    elif op == "**":
        type = widened([left.type])
    elif op == "%":
        type = I64 if is_signed(right.type) else U64
    else:
        type = U64 if op in (*_ON_BITS, "gcd") else widened((left.type, right.type))
    return e.Binary(type, text, op, left, right)


def _operand_hint(op: str, left: Expr, right: Expr) -> str:
    types = (left.type, right.type)
    if types == (BOOL, BOOL) and op in _ON_BOOLS:
        return f'write "{_ON_BOOLS[op]}"'
    if BOOL in types:
        return "to count a bool, write int(x)"
    if any(isinstance(type, Enum) for type in types):
        return "for a member's number, write int(x)"
    if any(isinstance(type, ListOf) for type in types):
        if op == "+" and not all(isinstance(type, ListOf) for type in types):
            return "to add an element, write xs + [x]"
        return "use a comprehension: [... for x in xs]"
    return ""


def check_logic(cx: Context, node: ast.BoolOp) -> Expr:
    operands = tuple(cx.each(node.values, cx.condition))
    return e.Logic(BOOL, cx.text(node), "and" if isinstance(node.op, ast.And) else "or", operands)
