"""The operations that go through a list."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from shapec.evaluate.arithmetic import PAST_64_BITS, fitted
from shapec.evaluate.equality import (
    conjunction,
    disjunction,
    equal,
    fingerprint,
    holds_unknown,
    without_extents,
)
from shapec.evaluate.lists import List, Stored, UnknownListError, Variables, measure
from shapec.evaluate.wording import failed_in
from shapec.model import exprs as e
from shapec.model.types import Float
from shapec.model.values import Value

if TYPE_CHECKING:
    from shapec.evaluate.frame import Frame

_WORTH_A_SET = 16  # elements


def elements(frame: Frame, items: List | None) -> Iterator[Value]:
    """Reads each as the walk reaches it. A list that turns out unknown ends in an unknown."""
    if items is None:
        yield None
        return
    spend, read = frame.budget.spend, items.read
    try:
        for handle in items.walk():
            spend(1)
            yield read(handle)
    except UnknownListError:
        yield None


def reduce(frame: Frame, expr: e.Reduce, variables: Variables) -> Value:
    if expr.op == "first":
        places = list(elements(frame, frame.value(expr.items, variables)))
        if not places:
            raise failed_in("OUT_OF_RANGE", expr, "there is no match")
        return None if places[-1] is None else places[0]
    values = elements(frame, frame.value(expr.items, variables))
    if expr.op == "all":
        return conjunction(values)
    if expr.op == "any":
        return disjunction(values)
    is_float = isinstance(expr.type, Float)
    result: Value = {"sum": 0, "prod": 1}.get(expr.op)
    if is_float and result is not None:
        result = float(result)
    known = True
    for value in values:
        if value is None:
            known = False
        elif expr.op == "sum":
            result += value
        elif expr.op != "prod":
            result = value if result is None else _extreme(expr.op, result, value)
        elif is_float:
            result *= value
        elif value == 0:
            return 0
        else:  # once it is past 64 bits, only a zero can bring it back
            result = max(-PAST_64_BITS, min(result * value, PAST_64_BITS))
    if not known:
        return None
    if result is None:
        raise failed_in("INVALID", expr, "the list is empty")
    return fitted(expr, result)


def _extreme(op: str, best: Value, value: Value) -> Value:
    is_nan = value != value
    return value if is_nan or (value < best if op == "min" else value > best) else best


def contains(frame: Frame, expr: e.Contains, variables: Variables) -> bool | None:
    item = frame.value(expr.item, variables)
    if isinstance(expr.items, e.Keys):
        entries = frame.value(expr.items.base, variables)
        if entries is None or (entries and item is None):
            return None
        return item in entries
    items = frame.value(expr.items, variables)
    if isinstance(items, Stored) and isinstance(item, (int, bytes)) and not items.of_dims:  # noqa: SIM102
        if len(items.elements) >= _WORTH_A_SET:
            return item in frame.as_set(items.elements)
    type, budget = expr.item.type, frame.budget
    return disjunction(equal(type, item, value, budget) for value in elements(frame, items))


def equal_lists(frame: Frame, expr: e.Compare, variables: Variables) -> bool | None:
    lists = measured(frame, (expr.left, expr.right), variables)
    if lists is None:
        return None
    left, right = lists
    if left.length() != right.length():
        return False
    assert isinstance(expr.left.type, e.ListOf)
    type = expr.left.type.element
    pairs = zip(elements(frame, left), elements(frame, right), strict=True)
    return conjunction(equal(type, a, b, frame.budget) for a, b in pairs)


def measured(frame: Frame, exprs: tuple[e.Expr, ...], variables: Variables) -> list[List] | None:
    """Opens and measures each in turn. None if any is unknown."""
    lists = []
    for expr in exprs:
        items = frame.value(expr, variables)
        if measure(items) is not None:
            lists.append(items)
    return lists if len(lists) == len(exprs) else None


class Repeat(NamedTuple):
    position: int
    item: Value


def unique(frame: Frame, expr: e.Unique, variables: Variables) -> bool | None:
    found = first_repeat(frame, expr.items, variables)
    return False if isinstance(found, Repeat) else found


def first_repeat(frame: Frame, items: e.Expr, variables: Variables) -> Repeat | bool | None:
    """The first element that equals an earlier one. True if none does, and None if one may."""
    lists = measured(frame, (items,), variables)
    if lists is None:
        return None
    assert isinstance(items.type, e.ListOf)
    type, budget = items.type.element, frame.budget
    whole: dict[Hashable, list[Value]] = {}  # so that long lists do not take quadratic time
    partial = []  # those with an unknown part, which equal nothing for sure
    for position, value in enumerate(elements(frame, lists[0])):
        budget.spend(10)  # for the memory
        if holds_unknown(type, value, budget):
            partial.append(value)
            continue
        # One that holds a NaN equals nothing, not even itself.
        is_comparable = equal(type, value, value, budget)
        alike = whole.setdefault(fingerprint(value, budget) if is_comparable else None, [])
        if is_comparable and any(equal(type, value, other, budget) for other in alike):
            return Repeat(position, value)
        alike.append(value)
    if None in partial:
        return True if len(partial) == 1 and not whole else None
    earlier: dict[Hashable, list[Value]] = {}
    for value in [value for alike in whole.values() for value in alike] if partial else ():
        earlier.setdefault(without_extents(type, value, budget), []).append(value)
    for value in partial:
        alike = earlier.setdefault(without_extents(type, value, budget), [])
        if any(equal(type, value, other, budget) is None for other in alike):
            return None
        alike.append(value)
    return True


def ravel(frame: Frame, expr: e.Ravel, variables: Variables) -> int | None:
    lists = measured(frame, (expr.position, expr.dims), variables)
    if lists is None:
        return None
    position, dims = lists
    if position.length() != dims.length():
        lengths = ("indices", position.length()), ("extents", dims.length())
        raise failed_in("INVALID", expr, "the lengths differ", *lengths)
    offset, known = 0, True
    for index, extent in zip(elements(frame, position), elements(frame, dims), strict=True):
        if index is None or extent is None:
            known = False
        elif 0 <= index < extent:
            offset = min(offset * extent + index, PAST_64_BITS)
        else:
            pair = ("index", index), ("extent", extent)
            raise failed_in("OUT_OF_RANGE", expr, "an index is outside its extent", *pair)
    return fitted(expr, offset) if known else None
