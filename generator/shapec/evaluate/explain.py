"""Words a rule that is false or undecided, by working it out again to find the part to blame."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from shapec.evaluate.failure import Failure
from shapec.evaluate.lists import Comprehended, Variables
from shapec.evaluate.wording import Operand, listed
from shapec.model import exprs as e
from shapec.model.exprs import Expr, Rule
from shapec.model.mentions import MAX_OPERANDS, mentioned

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
    match expr:
        case e.Logic(op="and", operands=parts) | e.Reduce(op="all", items=e.Items(elements=parts)):
            for part in parts:
                if frame.value(part, variables) is truth:
                    return _culprit(frame, part, variables, truth)
        case e.Logic(op="or", operands=parts) if truth is False:  # guards, and then the test
            last = _culprit(frame, parts[-1], variables, truth)
            if last[0] is not parts[-1]:
                return last
        case e.Reduce(op="all", items=e.Comprehension() as each) if truth is False:
            items: Comprehended = frame.value(each, variables)
            handle = next(handle for handle in items.walk() if items.read(handle) is False)
            return _culprit(frame, each.element, items.variables(handle), truth)
    return expr, variables


def _operands(frame: Frame, expr: Expr, variables: Variables) -> list[Operand]:
    """Those that the expression mentions, and then the other loop variables."""
    found: dict[str, Operand] = {}
    for part in mentioned(expr):
        if part.text not in found and len(found) < MAX_OPERANDS:
            with suppress(Failure):  # it lies behind a guard
                found[part.text] = part, frame.value(part, variables)
    loop = [
        (e.Name(variable.type, variable.name, variable), value)
        for variable, value in variables.items()
        if variable.name not in found
    ]
    return [*list(found.values())[: max(MAX_OPERANDS - len(loop), 2)], *loop]
