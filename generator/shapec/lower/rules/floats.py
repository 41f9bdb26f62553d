"""Floats in C: worked in double, with each operation rounded by itself."""

from __future__ import annotations

from contextlib import suppress
from operator import eq, ge, gt, le, lt, ne

from shapec.evaluate.floats import to_f32
from shapec.lower import literals
from shapec.lower.rules import arithmetic, integers
from shapec.lower.rules.body import Body
from shapec.lower.rules.conds import TRUE, Atom, Cond, both, constant, flag, negate
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.values import (
    I64_MAX,
    I64_MIN,
    LITERAL,
    PREFIX,
    PRIMARY,
    WIDE,
    Int,
    Real,
    Truth,
    bind,
    truth,
)
from shapec.model.types import F32, F64, I64, Float

_TESTS = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}


def literal(value: float, type: Float, known: Cond = TRUE) -> Real:
    text = literals.operand(type, value)
    binding = PREFIX if text[0] in "-(" else PRIMARY
    return Real(text, "float" if type is F32 else "double", known, binding, value)


def widened(value: Int | Real) -> Real:
    if value.ctype == "double" and isinstance(value, Real):
        return value
    if isinstance(value, Real) and value.value is not None:
        return literal(value.value, F64, value.known)
    if isinstance(value, Int) and value.ctype == LITERAL:
        return literal(float(value.low), F64, value.known)
    if isinstance(value, Real):
        return Real(f"(double){bind(value, PREFIX)}", "double", value.known, PREFIX)
    if value.ctype == WIDE:
        text = f"shapec_wide_to_f64({value.text})"
    else:
        text = f"(double){bind(value, PREFIX)}"
    exactly = max(-value.raw[0], value.raw[1]) <= 1 << 53
    return Real(text if exactly else f"shapec_f64({text})", "double", value.known, PREFIX)


def narrowed(body: Body, value: Int | Real, hint: str, blame: Blame) -> Real:
    """`value` as an f32, rounded once."""
    if isinstance(value, Int):
        text = f"(float){bind(value, PREFIX)}"
        text = f"shapec_wide_to_f32({value.text})" if value.ctype == WIDE else text
        return Real(body.constant("float", hint or "rounded", text), "float", value.known)
    if value.ctype == "float":
        return value
    if value.value is not None:
        with suppress(OverflowError):
            return literal(to_f32(value.value), F32, value.known)
    name = body.variable("float", hint or "rounded", "0")
    overflows = negate(flag(f"shapec_f64_to_f32(&{name}, {value.text})"))
    fail_if(body, both(value.known, overflows), "OVERFLOW", "does not fit f32", blame)
    return Real(name, "float", value.known)


def compare(left: Real, op: str, right: Real) -> Truth:
    if left.ctype != right.ctype:
        left, right = widened(left), widened(right)
    if left.value is not None and right.value is not None:
        verdict = _TESTS[op](left.value, right.value)
        return truth(constant(verdict), both(left.known, right.known))
    text = f"{bind(left, PREFIX)} {op} {bind(right, PREFIX)}"
    # With NaN, no ordering is the opposite of another.
    test: Cond = Atom(text, f"!({text})")
    if op == "!=":
        return compare(left, "==", right).negated()
    if op == "==":
        test = Atom(text, f"{bind(left, PREFIX)} != {bind(right, PREFIX)}")
    if left.text == right.text:
        is_number = negate(flag(f"shapec_f64_nan({widened(left).text})"))
        test = is_number if "=" in op else constant(False)
    return truth(test, both(left.known, right.known))


def binary(body: Body, op: str, a: Real, b: Real, blame: Blame) -> Real:
    a, b = widened(a), widened(b)
    known = both(a.known, b.known)
    text = f"shapec_f64({bind(a, PREFIX)} {op} {bind(b, PREFIX)})"
    if op == "/" and not b.value:
        is_zero = compare(b, "==", literal(0.0, F64)).true if b.value is None else TRUE
        fail_if(body, both(known, is_zero), "INVALID", "division by zero", blame)
        if b.value is not None:
            return a._replace(known=known)
    return Real(text, "double", known)


def call(name: str, *operands: Real) -> Real:
    """One of shapec_f64_abs, shapec_f64_min and shapec_f64_max."""
    args = ", ".join([widened(operand).text for operand in operands])
    return Real(f"shapec_f64_{name}({args})", "double", both(*[x.known for x in operands]))


def negative(value: Real) -> Real:
    value = widened(value)
    return Real("-" + bind(value, PRIMARY), "double", value.known, PREFIX)


def is_finite(value: Int | Real) -> Truth:
    if isinstance(value, Int):
        return truth(TRUE, value.known)
    return truth(flag(f"shapec_f64_finite({widened(value).text})"), value.known)


def to_integer(body: Body, op: str, value: Int | Real, hint: str, blame: Blame) -> Int:
    """`floor`, `ceil` or `round`."""
    if isinstance(value, Int):
        return arithmetic.fit(body, integers.refined(body, value), I64, blame)
    helper = f"shapec_f64_{op}({widened(value).text})"
    span = I64_MIN, I64_MAX
    return arithmetic.checked(body, helper, span, value.known, I64, hint or "whole", blame)
