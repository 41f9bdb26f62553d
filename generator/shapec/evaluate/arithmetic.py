"""Operations on numbers that are known."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from shapec.evaluate.floats import to_f32
from shapec.evaluate.wording import Operand, failed_in
from shapec.model.exprs import Binary, Expr, Unary
from shapec.model.types import F32, Dim, Float, Integer, Type
from shapec.model.values import Value

PAST_64_BITS = 1 << 64

_BINARY: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "ceil_div": lambda a, b: -(-a // b),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda a, b: a << min(b, 64),  # any further is past u64 all the same
    ">>": operator.rshift,
    "**": lambda a, b: a ** min(b, 64 + b % 2),  # likewise, and the sign is kept
    "gcd": math.gcd,
    "bit": lambda a, b: (a >> b) & 1 == 1,
}
_DIVISIONS = ("/", "//", "%", "ceil_div")
_ON_BITS = ("&", "|", "^", "<<", ">>")
_TO_INTEGER: dict[str, Callable[[Value], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": round,
}


def fitted(expr: Expr, value: Value, *operands: Operand) -> Value:
    """`value`, unless it is an integer outside the type of `expr`."""
    type = expr.type
    if isinstance(type, Integer) and not type.low <= value <= type.high:
        raise failed_in("OVERFLOW", expr, f"does not fit {type.name}", *operands)
    return value


def binary(expr: Binary, left: Value, right: Value) -> Value:
    op = expr.op
    operands = ((expr.left, left), (expr.right, right))
    if right == 0 and op in _DIVISIONS:
        raise failed_in("INVALID", expr, "division by zero", *operands)
    if right < 0 and op == "**":
        raise failed_in("INVALID", expr, "the exponent is negative", *operands)
    if ((left < 0 or right < 0) and op in _ON_BITS) or (right < 0 and op == "bit"):
        raise failed_in("OVERFLOW", expr, "an operand is negative", *operands)
    return fitted(expr, _BINARY[op](left, right), *operands)


def unary(expr: Unary, value: Value) -> Value:
    op = expr.op
    if op == "isfinite":
        return math.isfinite(value)
    if isinstance(expr.type, Float) and op in ("f32", "f64"):
        return converted(expr.type, value, expr, (expr.operand, value))
    if op in _TO_INTEGER:
        result = _TO_INTEGER[op](value) if math.isfinite(value) else PAST_64_BITS
    else:
        result = -value if op == "-" else abs(value)
    return fitted(expr, result, (expr.operand, value))


def converted(type: Type, value: Value, subject: Expr | str, *operands: Operand) -> Value:
    """`value` as a field of that type would hold it."""
    try:
        if isinstance(type, Float):
            return to_f32(value) if type is F32 else float(value)
        if not isinstance(type, (Integer, Dim)) or type.low <= value <= type.high:
            return value
    except OverflowError:
        pass
    raise failed_in("OVERFLOW", subject, f"does not fit {type.name}", *operands)
