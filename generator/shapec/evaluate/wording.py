"""The text of a failed expression, as generated C words it."""

from __future__ import annotations

from collections.abc import Iterable

from shapec.evaluate.dump import dump_type
from shapec.evaluate.failure import Failure
from shapec.model.exprs import Const, Expr
from shapec.model.types import Bool, Dim, Enum, Float, Integer, Text
from shapec.model.values import Status, Value

MAX_OPERANDS = 6

Operand = tuple[Expr, Value]


def failed_in(status: Status, expr: Expr, cause: str, *operands: Operand) -> Failure:
    return Failure(status, f"{expr.text}: {cause}{listed(operands)}")


def listed(operands: Iterable[Operand]) -> str:
    """` (a = 1, b = 2)`, for those that are worth showing."""
    shown = {
        expr.text: "unknown" if value is None else dump_type(expr.type, value)
        for expr, value in operands
        if isinstance(expr.type, (Integer, Dim, Float, Bool, Enum, Text))
        and not isinstance(expr, Const)
    }
    parts = [f"{name} = {value}" for name, value in shown.items()][:MAX_OPERANDS]
    return f" ({', '.join(parts)})" if parts else ""
