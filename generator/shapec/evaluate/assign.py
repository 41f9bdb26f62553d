"""Gives values to fields, parameters and results. None comes back where an unknown cannot stay."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from shapec.evaluate.arithmetic import converted
from shapec.evaluate.failure import Failure
from shapec.evaluate.field_checks import HOLDS_NUL, check_bounds, check_length, within, wrong_length
from shapec.evaluate.lists import Variables, measure
from shapec.evaluate.reductions import elements
from shapec.evaluate.wording import ExpressionFailure
from shapec.model.exprs import Const, Expr, ListOf, Make, Maybe
from shapec.model.types import CSTRING, DIM, VOID, Field, Item, Text, Union
from shapec.model.values import UNKNOWN_DIM, Value, Variant

if TYPE_CHECKING:
    from shapec.evaluate.frame import Frame

T = TypeVar("T")

ABSENT: Value = object()  # what an optional field is given, to be left out


def give_item(item: Item, value: Value, label: str, source: Expr | str, at: str = "") -> Value:
    """`at` is the path of an element, for a constraint that it breaks."""
    if value is None:
        return UNKNOWN_DIM if item.type is DIM else None
    value = converted(item.type, value, label, (source, value))
    label = at or label
    if isinstance(item.type, Text):
        _named(label, check_length, item.length, len(value))
        if item.type is CSTRING and 0 in value:
            raise within(Failure("INVALID", HOLDS_NUL), label)
    _named(label, check_bounds, item, value)
    return value


def _named(label: str, check: Callable[[T, Value], None], constraints: T, value: Value) -> None:
    try:
        check(constraints, value)
    except Failure as failure:
        raise within(failure, label) from None


def give_field(
    frame: Frame, field: Field, expr: Expr, variables: Variables, counts: dict[Field, int]
) -> Value:
    """`counts` has the lengths that lists given earlier have settled, by count field."""
    if field.optional and isinstance(expr, Maybe):
        present = frame.value(expr.present, variables)
        if not present:
            return None if present is None else ABSENT
        expr = expr.value
    value = frame.value(expr, variables)
    if field.container is None:
        return give_item(field.item, value, field.name, expr)
    length = measure(value)
    if length is None:
        return None
    _named(field.name, check_length, field.length, length)
    if count := field.length.count_field:
        _named(count.name, check_bounds, count.item, length)
        if counts.setdefault(count, length) != length:
            raise within(wrong_length(counts[count], length), field.name)
    assert isinstance(expr.type, ListOf)
    source = Const(expr.type.element, "element", None)
    given: list[Value] = []
    try:
        for element in elements(frame, value):
            at = f"{field.name}[{len(given)}]"
            given.append(give_item(field.item, element, field.name, source, at))
    except ExpressionFailure as failure:
        failure.place((field.name, len(given)))
        raise
    return None if None in given else tuple(given)


def make(frame: Frame, expr: Make, variables: Variables) -> Value:
    """The struct or union with its arguments and defaults, before its invariants are checked."""
    if isinstance(expr.type, Union):
        ((variant, argument),) = expr.args
        if variant.item.type is VOID:
            return Variant(variant.name, None)
        value = give_field(frame, variant, argument, variables, {})
        return None if value is None else Variant(variant.name, value)
    fields = expr.type.fields.values()
    frame.budget.spend(len(fields))
    named = {field for field, _ in expr.args}
    values = {f: f.default for f in fields if f.default is not None and f not in named}
    counts = {f.length.count_field: len(v) for f, v in values.items() if f.length.count_field}
    for field, argument in expr.args:
        if (value := give_field(frame, field, argument, variables, counts)) is not ABSENT:
            values[field] = value
    if any(value is None for value in values.values()):
        return None
    for field in fields:
        if field.counted:
            values[field] = counts.get(field, 0)
            _named(field.name, check_bounds, field.item, values[field])
        elif field.is_implied and field not in named:
            count = field.length.count_field
            values[field] = field.nulls(counts.get(count, 0) if count else 0)
    return {field.name: values[field] for field in fields if field in values}
