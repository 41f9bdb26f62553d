"""The text of a failed expression, as generated C words it."""

from __future__ import annotations

from collections.abc import Iterable

from shapec.evaluate.dump import dump_type
from shapec.evaluate.failure import Failure
from shapec.model.exprs import Const, Expr
from shapec.model.mentions import MAX_OPERANDS
from shapec.model.types import U64, Bool, Dim, Enum, Float, Integer, Text, is_flags
from shapec.model.values import Status, Value

Operand = tuple[Expr | str, Value]  # a str names an integer, or a word

_SCALARS = (Integer, Dim, Float, Bool, Enum, Text)


def failed_in(status: Status, subject: Expr | str, cause: str, *operands: Operand) -> Failure:
    text = subject if isinstance(subject, str) else subject.text
    return Failure(status, f"{text}: {cause}{listed(operands)}")


def listed(operands: Iterable[Operand]) -> str:
    """` (a = 1, b = 2)`, for those that are worth showing."""
    shown = {}
    for operand, value in operands:
        if isinstance(operand, str):
            shown[operand] = str(value)
        elif isinstance(operand.type, _SCALARS) and not isinstance(operand, Const):
            type = U64 if is_flags(operand.type) else operand.type
            shown[operand.text] = "unknown" if value is None else dump_type(type, value)
    parts = [f"{name} = {value}" for name, value in shown.items()][:MAX_OPERANDS]
    return f" ({', '.join(parts)})" if parts else ""
