"""Bounds, allowed values and lengths, and whether any value can meet them all."""

from __future__ import annotations

from shapec.check import forms
from shapec.check.constants import as_list, number
from shapec.check.scope import Scope
from shapec.evaluate.dump import dump_type
from shapec.evaluate.field_checks import demand, next_value
from shapec.evaluate.load import LoadError, load_type
from shapec.model.types import DIM, I64, Bool, Dim, Enum, Float, Integer, Item, Length, Number, Text
from shapec.model.values import UNKNOWN_DIM, Value
from shapec.read.nodes import Node, Sequence
from shapec.read.scalars import is_null

NUMERIC = (Integer, Float, Dim)
BOUND_KEYS = {"min": "min", "above": "min", "max": "max", "below": "max"}  # and the end of each
LENGTH_KEYS = ("size", "min_size", "max_size")


def with_bounds(scope: Scope, item: Item, entries: forms.Entries, *, is_element: bool) -> Item:
    """`item`, narrowed by its bounds. A faulty bound is reported and left out."""
    for key, end in BOUND_KEYS.items():
        if key in entries:
            with scope.faults:
                bound = _bound(scope, item, entries[key], key, is_element=is_element)
                item = narrowed(scope, item, end, bound, entries[key])
    return item


def narrowed(scope: Scope, item: Item, key: str, bound: Number, node: Node) -> Item:
    low, high = item.min, item.max
    if key == "min":
        low = bound if low is None or bound.value > low.value else low
    else:
        high = bound if high is None or bound.value < high.value else high
    if low and high and low.value > high.value:
        message = f"the minimum, {low.value}, is above the maximum, {high.value}"
        if low.exclusive or high.exclusive:
            least, most = (demand(item.type, *end) for end in (("min", low), ("max", high)))
            message = f"no {item.type.name} is {least} and {most}"
        raise scope.faults.add(node, message, "no value could be valid")
    return Item(item.type, item.alias, low, high, item.one_of, item.length)


def _bound(scope: Scope, item: Item, node: Node, key: str, *, is_element: bool) -> Number:
    if not isinstance(item.type, NUMERIC):
        hint = ""
        if is_element or isinstance(item.type, Text):
            hint = f'to bound the length, write "{BOUND_KEYS[key]}_size"'
        elif isinstance(item.type, Enum):
            hint = 'to allow only some members, write "one_of"'
        raise scope.faults.add(node, f'"{key}" is for numbers, not for {item.type.name}', hint)
    bound = number(scope, node, item.type, key)
    if bound.value != bound.value:
        raise scope.faults.add(node, f'"{key}" cannot be NaN', "NaN fails any bound")
    if item.type is DIM and bound.value == UNKNOWN_DIM:
        hint = "an unknown dim passes any bound"
        raise scope.faults.add(node, f'"{key}" cannot be unknown', hint)
    if key in ("min", "max"):
        return bound
    nearest = next_value(item.type, bound.value, 1 if key == "above" else -1)
    if nearest is None:
        message = f"no {item.type.name} is {key} {dump_type(item.type, bound.value)}"
        raise scope.faults.add(node, message, "no value could be valid")
    return Number(nearest, None, bound)


def with_one_of(scope: Scope, item: Item, node: Node | None, place: Node) -> Item:
    """`item`, allowing only the values in `node` that meet its other constraints."""
    faults = scope.faults
    allowed = item.one_of
    if node is not None:
        if not isinstance(item.type, (*NUMERIC, Bool, Text, Enum)):
            message = f'"one_of" is for scalars, enums and text, not for {item.type.name}'
            raise faults.add(node, message, "write an invariant instead")
        node = as_list(scope, node)
        if not isinstance(node, Sequence):
            raise forms.wrong_form(faults, node, '"one_of"', "a list", "such as [1, 2, 4]")
        before = faults.setbacks
        own: dict[Value, None] = {}
        for element in node.items:
            with faults:
                own[_allowed_value(scope, item, element)] = None
        if faults.setbacks != before:
            return item
        if item.type is DIM:
            own.pop(UNKNOWN_DIM, None)  # which passes anyway
        inherited = own if allowed is None else set(allowed)
        allowed = tuple([value for value in own if value in inherited])
        if not own:
            raise faults.add(node, '"one_of" allows no value')
    if allowed is None:
        return item
    allowed = _meeting(item, allowed)
    if not allowed:
        raise faults.add(node or place, 'no value in "one_of" meets the other constraints')
    return item._replace(one_of=allowed)


def _allowed_value(scope: Scope, item: Item, node: Node) -> Value:
    if isinstance(item.type, NUMERIC):
        value = UNKNOWN_DIM
        if not (item.type is DIM and is_null(node)):
            value = number(scope, node, item.type, "one_of").value
        if value != value:
            raise scope.faults.add(node, '"one_of" cannot hold NaN', "NaN equals nothing")
        return value
    try:
        return load_type(item.type, forms.as_text(node))
    except LoadError as error:
        message = f'"one_of" is not valid: {error.message}'
        raise scope.faults.add(error.place, message, error.hint) from None


def _meeting(item: Item, values: tuple[Value, ...]) -> tuple[Value, ...]:
    """Those within the item's bounds, or of a length that it allows."""
    is_text = isinstance(item.type, Text)
    low, high = (item.length.least(), item.length.most()) if is_text else (item.min, item.max)
    if low:
        values = tuple(x for x in values if (len(x) if is_text else x) >= low.value)
    if high:
        values = tuple(x for x in values if (len(x) if is_text else x) <= high.value)
    return values


def length_number(scope: Scope, node: Node, key: str, *, is_room: bool) -> Number:
    length = number(scope, node, I64, key)
    if length.value < 0:
        raise scope.faults.add(node, f'"{key}" cannot be negative, but is {length.value}')
    if length.value == 0 and is_room:
        raise scope.faults.add(node, f'"{key}" must be at least 1', "C has no empty arrays")
    return length


def length_of(scope: Scope, base: Length, entries: forms.Entries, *, inline: bool) -> Length:
    """`base`, which is an alias's, narrowed by the length keys. It has room if it may be inline."""
    faults = scope.faults
    size, low, high = base.size, base.least(), base.most()
    for key in LENGTH_KEYS:
        if key not in entries:
            continue
        node = entries[key]
        with faults:
            if key != "size" and "size" in entries:
                hint = '"size" is the exact length, so keep only one of them'
                raise faults.add(node, f'"{key}" cannot go with "size"', hint)
            given = length_number(scope, node, key, is_room=inline and key != "min_size")
            if low and key != "min_size" and given.value < low.value:
                raise faults.add(node, f'"{key}" is below the least length allowed, {low.value}')
            if high and key != "max_size" and given.value > high.value:
                raise faults.add(
                    node, f'"{key}" is above the greatest length allowed, {high.value}'
                )
            if key == "size":
                size = given
            elif key == "min_size":
                low = given if low is None or given.value > low.value else low
            else:
                high = given if high is None or given.value < high.value else high
    if size:
        return Length(size, None, None, None, size if inline else None)
    return Length(None, None, low, high, high if inline else None)
