"""Works out an expression that uses no field or parameter."""

from __future__ import annotations

import ast

from shapec.check.exprs.context import Context
from shapec.model.exprs import Const, Expr


def fold(cx: Context, node: ast.expr, number: Expr) -> int | float:
    if isinstance(number, Const):
        value: int | float | None = number.value
    else:
        from shapec.evaluate.failure import Failure, TooMuchWork
        from shapec.evaluate.interpret import constant

        try:
            value = constant(number)
        except (Failure, TooMuchWork) as error:
            raise cx.fault(node, str(error)) from None
    if not isinstance(value, (int, float)):
        raise cx.fault(node, "a constant cannot be unknown")
    return value
