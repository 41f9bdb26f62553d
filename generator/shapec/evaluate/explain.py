"""Words a false rule or an unknown result, by working it out again to find the cause."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from shapec.evaluate import reductions
from shapec.evaluate.equality import equal
from shapec.evaluate.failure import Failure
from shapec.evaluate.lists import Comprehended, Variables
from shapec.evaluate.wording import ExpressionFailure, failed_in, listed, static_text
from shapec.model import exprs as e
from shapec.model import mentions
from shapec.model.exprs import Expr, Rule
from shapec.model.mentions import Alike, All, Distinct, Each, Element, Guarded
from shapec.model.types import Function
from shapec.model.values import Value

if TYPE_CHECKING:
    from shapec.evaluate.frame import Frame


def broken_rule(frame: Frame, rule: Rule, truth: bool | None) -> Failure:
    whole = rule.condition
    if truth is None:
        operands = listed([(x, frame.value(x, {})) for x in mentions.inputs(whole)])
        own = Failure("UNKNOWN", f"{static_text(whole.text)} cannot be decided{operands}")
        return (None if rule.message else _of_relation(frame, whole, truth)) or own
    return _blame(frame, rule, whole, {}, (), is_direct=not rule.message)


def unknown_result(frame: Frame, function: Function) -> Failure:
    """A function that only hands on another's result lets that one say why it is unknown."""
    assert function.value
    arm = frame.arm(function.value)
    is_handed_on = isinstance(arm, e.Call) and arm.function.returns == function.returns
    if isinstance(arm, e.Call) and is_handed_on and (callee := frame.callee(arm, {})):
        rule = callee.verdict(arm.function.rules)[1]
        return broken_rule(callee, rule, None) if rule else unknown_result(callee, arm.function)
    return failed_in("UNKNOWN", "result" if arm.text == "unknown" else arm, "is unknown")


def failed_at(
    frame: Frame, expr: Expr, variables: Variables, places: tuple[Element, ...] = ()
) -> list[tuple[str, Value]]:
    """The elements at which a part of a rule, `expr`, could not be worked out."""

    def fails(part: Expr, variables: Variables) -> bool:
        try:
            frame.value(part, variables)
        except ExpressionFailure:
            return True
        return False

    with suppress(ExpressionFailure):  # a guard or a list fails, before any part is reached
        match parts := mentions.split(expr, places):
            case All():
                part = next(x for x in parts.parts if fails(x, variables))
                return failed_at(frame, part, variables, places)
            case e.Switch():
                part = e.taken(parts, frame.value(parts.subject, variables))
                return failed_at(frame, part, variables, places)
            case Guarded() if all(frame.value(x, variables) is False for x in parts.guards):
                return failed_at(frame, parts.last, variables, places)
            case Each():
                items: Comprehended = frame.value(parts.items, variables)
                for inner in map(items.variables, items.walk()):
                    if fails(parts.items.element, inner):
                        return failed_at(frame, parts.items.element, inner, parts.places)
    return [(x.label, frame.value(x.key, variables)) for x in places[: mentions.MAX_PLACES]]


def _of_relation(frame: Frame, call: Expr, truth: bool | None) -> Failure | None:
    """A relation that is called says which of its own rules failed."""
    if isinstance(call, e.Call) and call.function.returns is None:
        callee = frame.callee(call, {})
        if callee and (inner := callee.verdict(call.function.rules)[1]):
            return broken_rule(callee, inner, truth)
    return None


def _blame(
    frame: Frame,
    rule: Rule,
    expr: Expr,
    variables: Variables,
    places: tuple[Element, ...],
    *,
    is_direct: bool = False,
) -> Failure:
    """`expr` is false. If it `is_direct`, no loop, guard or message stands around it."""
    match parts := mentions.split(expr, places):
        case All():
            part = next(x for x in parts.parts if frame.value(x, variables) is False)
            return _blame(frame, rule, part, variables, places, is_direct=is_direct)
        case e.Switch():
            part = e.taken(parts, frame.value(parts.subject, variables))
            return _blame(frame, rule, part, variables, places, is_direct=is_direct)
        case Guarded() if mentions.has_parts(expr):
            return _blame(frame, rule, parts.last, variables, places)
        case Each():
            items: Comprehended = frame.value(parts.items, variables)
            handle = next(handle for handle in items.walk() if items.read(handle) is False)
            return _blame(frame, rule, parts.items.element, items.variables(handle), parts.places)
        case Distinct():
            repeat = reductions.first_repeat(frame, parts.items, variables)
            assert isinstance(repeat, reductions.Repeat)
            found = {parts.position: repeat.position, parts.item: repeat.item}
            return _worded(frame, rule, None, found | variables, parts.places)
        case Alike():
            found = _difference(frame, parts, variables)
            places = parts.places if parts.position in found else places
            return _worded(frame, rule, None, found | variables, places)
    if is_direct and (failure := _of_relation(frame, expr, False)):
        return failure
    return _worded(frame, rule, expr, variables, places)


def _difference(frame: Frame, lists: Alike, variables: Variables) -> Variables:
    """The lengths of two lists that differ or, if those agree, the first pair that does not."""
    sides = reductions.measured(frame, lists.sides, variables)
    assert sides
    lengths = [side.length() for side in sides]
    if lengths[0] != lengths[1]:
        return dict(zip(lists.lengths, lengths, strict=True))
    pairs = zip(*[reductions.elements(frame, side) for side in sides], strict=True)
    return next(
        {lists.position: position, **dict(zip(lists.items, (a, b), strict=True))}
        for position, (a, b) in enumerate(pairs)
        if equal(lists.items[0].type, a, b, frame.budget) is False
    )


def _worded(
    frame: Frame, rule: Rule, expr: Expr | None, variables: Variables, places: tuple[Element, ...]
) -> Failure:
    elements, operands = mentions.report(expr, variables, places)
    details = listed(
        [(x, frame.value(x, variables)) for x in operands],
        [(x.label, frame.value(x.key, variables)) for x in elements],
    )
    text = static_text(rule.message) or f"{static_text(rule.condition.text)} does not hold"
    return Failure("INVALID", text + details)
