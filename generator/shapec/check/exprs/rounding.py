"""Rounds the literals of a comparison with an f32, so that an f32 given as 0.1 equals `0.1`."""

from __future__ import annotations

from collections.abc import Sequence

from shapec.check.exprs.expr_types import element_of, is_constant, is_integer, is_number
from shapec.check.exprs.fold import value_of
from shapec.check.exprs.unify import Converter, as_float, shared_type
from shapec.evaluate.failure import Failure, TooMuchWork
from shapec.evaluate.floats import read_f32, to_f32
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ListOf
from shapec.model.types import F32, F64
from shapec.read.scalars import ScalarError


def rounded_alike(converter: Converter, left: Expr, right: Expr) -> tuple[Expr, Expr]:
    """The sides of a comparison, with their literals as f32s if either side is an f32."""
    if _is_f32(left) or _is_f32(right):
        return _rounded(converter, left), _rounded(converter, right)
    return left, right


def _sources(expr: Expr) -> Sequence[Expr]:
    """The values that `expr` picks from, and changes in nothing but their sign."""
    match expr:
        case e.Unary(op="-" | "abs"):
            return (expr.operand,)
        case e.Unary(op="f64") if expr.text == expr.operand.text:  # the checker's own
            return (expr.operand,)
        case e.Name(target=e.Let(value=value)) | e.Maybe(value=value):
            return (value,)
        case e.Index(base=part) | e.Slice(base=part) | e.Reduce(op="min" | "max", items=part):
            return (part,)
        case e.Comprehension():
            return (expr.element,)
        case e.Choice() | e.Switch():
            return e.branches(expr)
        case e.Concat():
            return expr.left, expr.right
        case e.Items():
            return expr.elements
    return ()


def _is_f32(expr: Expr) -> bool:
    """Whether it is an f32, or picks among f32s and literals."""
    found = False
    pending, seen = [expr], set()
    while pending:
        part = pending.pop()
        if element_of(part.type) is F32:
            found = True
        elif id(part) not in seen and (sources := _sources(part)):
            seen.add(id(part))
            pending += sources
        elif id(part) not in seen and not is_constant(part):
            return False
    return found


def _rounded(converter: Converter, expr: Expr) -> Expr:
    """`expr` itself, if rounding changes nothing."""
    if element_of(expr.type) is F32 or not is_number(element_of(expr.type)):
        return expr
    if isinstance(expr, e.Name) and isinstance(let := expr.target, e.Let):
        return converter.through(expr, let, F32.name, lambda x: _rounded(converter, x)) or expr
    sources = _sources(expr)
    if not sources:
        is_widened = isinstance(expr, e.Unary) and expr.op == "f64"
        return _rounded_constant(expr) if is_constant(expr) and not is_widened else expr
    parts = [_rounded(converter, source) for source in sources]
    if all(new is old for new, old in zip(parts, sources, strict=True)):
        return expr
    return _rebuilt(expr, [as_float(x) if is_integer(element_of(x.type)) else x for x in parts])


def _rebuilt(expr: Expr, parts: list[Expr]) -> Expr:
    """`expr`, with other `_sources`."""
    type = element_of(shared_type(parts))
    type = ListOf(type) if isinstance(expr.type, ListOf) else type
    match expr:
        case e.Unary(op="f64"):
            return parts[0]
        case e.Choice() | e.Switch():
            return e.with_branches(expr, type, parts)
        case e.Concat():
            return expr._replace(type=type, left=parts[0], right=parts[1])
        case e.Items():
            return expr._replace(type=type, elements=tuple(parts))
    return expr._replace(type=type, **{_SOURCE[expr.__class__]: parts[0]})


_SOURCE = {
    e.Unary: "operand", e.Maybe: "value", e.Index: "base", e.Slice: "base", e.Reduce: "items",
    e.Comprehension: "element",
}  # fmt: skip


def _rounded_constant(number: Expr) -> Expr:
    try:
        exact = value_of(number)
        if exact is None:
            return number
        value = to_f32(exact)
        if isinstance(number, e.Const) and number.type is F64 and number.constant is None:
            value = read_f32(number.text.translate(dict.fromkeys(b"_ ()")))
    except (Failure, TooMuchWork):
        return number  # which fails when it is run
    except OverflowError:
        return number  # past every f32, so the exact comparison is the right one
    except ScalarError:
        pass  # a spelling that only Python has
    return number if value == exact else e.Const(F32, number.text, value)
