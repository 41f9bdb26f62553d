"""Gives values to fields, parameters and results. None comes back where an unknown cannot stay."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapec.evaluate.arithmetic import converted
from shapec.evaluate.constraints import check_bounds, check_length, within, wrong_length
from shapec.evaluate.failure import Failure
from shapec.evaluate.lists import Variables, measure
from shapec.evaluate.reductions import elements
from shapec.model.exprs import Expr, Make
from shapec.model.types import DIM, Field, Item, Text
from shapec.model.values import UNKNOWN_DIM, Value

if TYPE_CHECKING:
    from shapec.evaluate.frame import Frame


def give_item(item: Item, value: Value, expr: Expr, *path: str | int) -> Value:
    if value is None:
        return UNKNOWN_DIM if item.type is DIM else None
    value = converted(item.type, value, expr, (expr, value))
    try:
        if isinstance(item.type, Text):
            check_length(item.length, len(value))
        check_bounds(item, value)
    except Failure as failure:
        for step in reversed(path):
            within(failure, step)
        raise
    return value


def give_field(
    frame: Frame, field: Field, expr: Expr, variables: Variables, counts: dict[Field, int]
) -> Value:
    """`counts` has the lengths that lists given earlier have settled, by count field."""
    value = frame.value(expr, variables)
    if field.container is None:
        return give_item(field.item, value, expr, field.name)
    length = measure(value)
    if length is None:
        return None
    _check_length(field, length, counts)
    given = tuple(
        give_item(field.item, element, expr, field.name, index)
        for index, element in enumerate(elements(frame, value))
    )
    return None if None in given else given


def _check_length(field: Field, length: int, counts: dict[Field, int]) -> None:
    count = field.length.count_field
    try:
        check_length(field.length, length)
        if count is not None and counts.setdefault(count, length) != length:
            raise wrong_length(counts[count], length)
    except Failure as failure:
        within(failure, field.name)
        raise
    if count is not None:
        _check_count(count, length)


def _check_count(count: Field, length: int) -> None:
    try:
        check_bounds(count.item, length)
    except Failure as failure:
        within(failure, count.name)
        raise


def make(frame: Frame, expr: Make, variables: Variables) -> Value:
    """The struct with its arguments and defaults, before its invariants are checked."""
    fields = expr.type.fields.values()
    frame.budget.spend(len(fields))
    named = {field for field, _ in expr.args}
    values = {f: f.default for f in fields if f.default is not None and f not in named}
    counts = {f.length.count_field: len(v) for f, v in values.items() if f.length.count_field}
    for field, argument in expr.args:
        values[field] = give_field(frame, field, argument, variables, counts)
    if any(value is None for value in values.values()):
        return None
    for field in fields:
        if field.counted:
            values[field] = counts.get(field, 0)
            _check_count(field, values[field])
    return {field.name: values[field] for field in fields if field in values}
