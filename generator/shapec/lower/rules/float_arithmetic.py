"""Floats in C: worked in double, with each operation rounded by itself."""

from __future__ import annotations

from contextlib import suppress
from operator import eq, ge, gt, le, lt, ne

from shapec.evaluate.floats import to_f32
from shapec.lower import literals, names
from shapec.lower.rules import int_arithmetic, integers
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import both, constant, equals, flag, negate
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.operands import I64_MAX, I64_MIN, LITERAL, WIDE, Int, Real, Truth, truth
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model.types import F32, F64, I64, Float

_TESTS = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}


def literal(value: float, type: Float, known: Cond = TRUE) -> Real:
    return Real(c.Literal(literals.operand(type, value)), names.type_name(type), known, value)


def widened(value: Int | Real) -> Real:
    if isinstance(value, Real):
        if value.ctype == "double":
            return value
        if value.value is not None:
            return literal(value.value, F64, value.known)
        return Real(c.Cast("double", value.code), "double", value.known)
    if value.ctype == LITERAL:
        return literal(float(value.low), F64, value.known)
    code = _from_integer(value, F64)
    is_exact = max(-value.raw[0], value.raw[1]) <= 1 << 53
    return Real(code if is_exact else c.call("shapec_f64", code), "double", value.known)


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
    fail_if(body, both(value.known, overflows), "OVERFLOW", "does not fit f32", blame)
    return Real(name, "float", value.known)


def compare(left: Real, op: str, right: Real) -> Truth:
    if left.ctype != right.ctype:
        left, right = widened(left), widened(right)
    if left.value is not None and right.value is not None:
        verdict = _TESTS[op](left.value, right.value)
        return truth(constant(verdict), both(left.known, right.known))
    if op == "!=":
        return compare(left, "==", right).negated()
    # With NaN, no ordering is the opposite of another.
    test: Cond = flag(c.Binary(left.code, op, right.code))
    if op == "==":
        test = equals(left.code, right.code)
    if left.code == right.code:
        is_number = negate(flag(c.call("shapec_f64_nan", widened(left).code)))
        test = is_number if "=" in op else FALSE
    return truth(test, both(left.known, right.known))


def binary(body: Builder, op: str, a: Real, b: Real, blame: Blame) -> Real:
    a, b = widened(a), widened(b)
    known = both(a.known, b.known)
    if op == "/" and not b.value:
        is_zero = compare(b, "==", literal(0.0, F64)).true if b.value is None else TRUE
        fail_if(body, both(known, is_zero), "INVALID", "division by zero", blame)
        if b.value is not None:
            return a._replace(known=known)
    return Real(c.call("shapec_f64", c.Binary(a.code, op, b.code)), "double", known)


def call(name: str, *operands: Int | Real) -> Real:
    """One of shapec_f64_abs, shapec_f64_min and shapec_f64_max."""
    code = c.call(f"shapec_f64_{name}", *[widened(operand).code for operand in operands])
    return Real(code, "double", both(*[x.known for x in operands]))


def negative(value: Int | Real) -> Real:
    value = widened(value)
    return Real(c.Unary("-", value.code), "double", value.known)


def is_finite(value: Int | Real) -> Truth:
    if isinstance(value, Int):
        return truth(TRUE, value.known)
    return truth(flag(c.call("shapec_f64_finite", widened(value).code)), value.known)


def to_integer(body: Builder, op: str, value: Int | Real, hint: str, blame: Blame) -> Int:
    """`floor`, `ceil` or `round`."""
    if isinstance(value, Int):
        return int_arithmetic.fit(body, integers.refined(body, value), I64, blame)
    helper = c.call(f"shapec_f64_{op}", widened(value).code)
    span = I64_MIN, I64_MAX
    return int_arithmetic.checked(body, helper, span, value.known, I64, hint or "whole", blame)
