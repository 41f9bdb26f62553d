"""Works out an expression that uses no field or parameter."""

from __future__ import annotations

import ast
from typing import TypeVar

from shapec.check.constants import MAX_ELEMENTS, TOO_LONG
from shapec.check.exprs.context import Context
from shapec.check.exprs.expr_types import element_of, is_number
from shapec.evaluate.failure import Failure, TooMuchWork
from shapec.model.exprs import Const, Expr, Unary
from shapec.model.types import STRING, U64
from shapec.model.values import Value

T = TypeVar("T")


def fold(cx: Context, node: ast.expr, number: Expr) -> int | float:
    value: int | float = _run(cx, node, number)
    return _known(cx, node, value)


def fold_list(cx: Context, node: ast.expr, items: Expr) -> tuple[Value, ...]:
    if not (is_number(element_of(items.type)) or element_of(items.type) is STRING):
        raise cx.mismatch(node, items, "a list of numbers or strings")
    if fold(cx, node, Unary(U64, items.text, "len", items)) > MAX_ELEMENTS:
        raise cx.fault(node, TOO_LONG)
    return tuple(_known(cx, node, value) for value in _run(cx, node, items))


def value_of(expr: Expr) -> Value:
    """None if it is unknown. Raises Failure or TooMuchWork."""
    if isinstance(expr, Const):
        return expr.value
    from shapec.evaluate.interpret import constant  # which a literal spares

    return constant(expr)


def _run(cx: Context, node: ast.expr, expr: Expr) -> Value:
    try:
        return value_of(expr)
    except (Failure, TooMuchWork) as error:
        raise cx.fault(node, str(error)) from None


def _known(cx: Context, node: ast.expr, value: T | None) -> T:
    if value is None:
        raise cx.fault(node, "a constant cannot be unknown")
    return value
