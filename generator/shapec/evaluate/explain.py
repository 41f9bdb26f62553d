"""Words a rule that is false or undecided, by working it out again to find the part to blame."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from shapec.evaluate.failure import Failure
from shapec.evaluate.lists import Comprehended, UnknownListError, Variables
from shapec.evaluate.wording import Operand, listed
from shapec.model import exprs as e
from shapec.model.exprs import Expr, Rule

if TYPE_CHECKING:
    from shapec.evaluate.frame import Frame


def broken_rule(frame: Frame, rule: Rule, truth: bool | None) -> Failure:
    part, variables = _culprit(frame, rule.condition, {}, truth)
    if isinstance(part, e.Call) and part.function.returns is None and not rule.message:
        callee = frame.callee(part, variables)
        if callee and (inner := callee.verdict(part.function.rules)[1]):
            return broken_rule(callee, inner, truth)
    operands = listed(_operands(frame, part, variables))
    if truth is None:
        return Failure("UNKNOWN", f"{part.text} cannot be decided{operands}")
    return Failure("INVALID", (rule.message or f"{part.text} does not hold") + operands)


def _culprit(
    frame: Frame, expr: Expr, variables: Variables, truth: bool | None
) -> tuple[Expr, Variables]:
    """The first part of an `and` or an `all` that came out as the whole did."""
    if isinstance(expr, e.Logic) and expr.op == "and":
        for operand in expr.operands:
            if frame.value(operand, variables) is truth:
                return _culprit(frame, operand, variables, truth)
    if isinstance(expr, e.Reduce) and expr.op == "all" and isinstance(expr.items, e.Comprehension):
        items: Comprehended | None = frame.value(expr.items, variables)
        with suppress(UnknownListError):
            for handle in items.walk() if items else ():
                if items and items.read(handle) is truth:
                    return _culprit(frame, expr.items.element, items.variables(handle), truth)
    return expr, variables


def _operands(frame: Frame, expr: Expr, variables: Variables) -> Iterator[Operand]:
    for named in _named(expr):
        with suppress(Failure):  # it lies behind a guard
            yield named, frame.value(named, variables)


def _named(expr: Expr) -> Iterator[Expr]:
    """The values that a reader of `expr` would want to see."""
    match expr:
        case e.Unary(op="len") | e.Reduce(op="sum" | "prod" | "min" | "max") | e.Call() | e.Ravel():
            yield expr
        case e.Name() | e.Get() | e.Kind():
            yield expr
        case e.Index() | e.Lookup():
            yield expr
            yield from _named(expr.key)
        case e.Unary():
            yield from _named(expr.operand)
        case e.Binary() | e.Compare():
            yield from _named(expr.left)
            yield from _named(expr.right)
        case e.Contains():
            yield from _named(expr.item)
        case e.Logic():
            for operand in expr.operands:
                yield from _named(operand)
        case e.Choice():
            for part in (expr.then, expr.condition, expr.otherwise):
                yield from _named(part)
