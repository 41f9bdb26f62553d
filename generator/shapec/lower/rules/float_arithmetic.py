"""Floats in C: worked in double, by helpers whose answers no compiler setting changes."""

from __future__ import annotations

from contextlib import suppress
from operator import eq, ge, gt, le, lt, ne

from shapec.evaluate.floats import to_f32
from shapec.lower import literals, names
from shapec.lower.rules import int_arithmetic, integers
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import both, constant, flag, negate
from shapec.lower.rules.failures import Blame, fail_if, overflow_if
from shapec.lower.rules.operands import I64_MAX, I64_MIN, LITERAL, WIDE, Int, Real, Truth, truth
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model.types import F32, F64, I64, Float

_TESTS = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}
_OPERATIONS = {"+": "add", "-": "sub", "*": "mul", "/": "div"}


def literal(value: float, type: Float, known: Cond = TRUE) -> Real:
    return Real(c.Literal(literals.operand(type, value)), names.type_name(type), known, value)


def widened(value: Int | Real) -> Real:
    if isinstance(value, Real):
        if value.ctype == "double":
            return value
        if value.value is not None:
            return literal(value.value, F64, value.known)
        return Real(c.call("shapec_f32_to_f64", value.code), "double", value.known)
    if value.ctype == LITERAL:
        return literal(float(value.low), F64, value.known)
    return Real(_from_integer(value, F64), "double", value.known)


def _from_integer(value: Int, type: Float) -> c.Expr:
    if value.ctype == WIDE:
        return c.call(f"shapec_wide_to_{type.name}", value.code)
    return c.Cast(names.type_name(type), value.code)


def narrowed(body: Builder, value: Int | Real, hint: str, blame: Blame) -> Real:
    """`value` as an f32, rounded once."""
    if isinstance(value, Int):
        name = body.constant("float", hint or "rounded", _from_integer(value, F32))
        return Real(name, "float", value.known)
    if value.ctype == "float":
        return value
    if value.value is not None:
        with suppress(OverflowError):
            return literal(to_f32(value.value), F32, value.known)
    name = body.variable("float", hint or "rounded", c.number(0))
    overflows = negate(flag(c.call("shapec_f64_to_f32", c.address(name), value.code)))
    overflow_if(body, both(value.known, overflows), F32, blame)
    return Real(name, "float", value.known)


def compare(left: Real, op: str, right: Real) -> Truth:
    if left.ctype != right.ctype:
        left, right = widened(left), widened(right)
    if left.value is not None and right.value is not None:
        verdict = _TESTS[op](left.value, right.value)
        return truth(constant(verdict), both(left.known, right.known))
    if op == "!=":
        return compare(left, "==", right).negated()
    if left.value is not None:  # the helpers are quickest with a constant second
        return compare(right, integers.MIRRORED[op], left)
    test: Cond = flag(_helper(_TESTS[op].__name__, left, right))
    if left.code == right.code:
        test = negate(flag(_helper("nan", left))) if "=" in op else FALSE
    return truth(test, both(left.known, right.known))


def binary(body: Builder, op: str, a: Real, b: Real, blame: Blame) -> Real:
    a, b = widened(a), widened(b)
    known = both(a.known, b.known)
    if op == "/" and not b.value:
        is_zero = compare(b, "==", literal(0.0, F64)).true if b.value is None else TRUE
        fail_if(body, both(known, is_zero), "INVALID", "division by zero", blame)
        if b.value is not None:
            return a._replace(known=known)
    return Real(_helper(_OPERATIONS[op], a, b), "double", known)


def _helper(name: str, *operands: Real) -> c.Call:
    """Of operands that are of one size."""
    family = "f32" if operands[0].ctype == "float" else "f64"
    return c.call(f"shapec_{family}_{name}", *[operand.code for operand in operands])


def call(name: str, *operands: Int | Real) -> Real:
    """`abs`, `neg`, `min` or `max`, which give an f32 if they take only those."""
    reals = [x for x in operands if isinstance(x, Real) and x.ctype == "float"]
    if len(reals) < len(operands):
        reals = [widened(operand) for operand in operands]
    return Real(_helper(name, *reals), reals[0].ctype, both(*[x.known for x in reals]))


def is_finite(value: Int | Real) -> Truth:
    if isinstance(value, Int):
        return truth(TRUE, value.known)
    return truth(flag(_helper("finite", value)), value.known)


def to_integer(body: Builder, op: str, value: Int | Real, hint: str, blame: Blame) -> Int:
    """`floor`, `ceil` or `round`."""
    if isinstance(value, Int):
        return int_arithmetic.fit(body, integers.refined(body, value), I64, blame)
    helper = c.call(f"shapec_f64_{op}", widened(value).code)
    span = I64_MIN, I64_MAX
    return int_arithmetic.checked(body, helper, span, value.known, I64, hint or "whole", blame)
