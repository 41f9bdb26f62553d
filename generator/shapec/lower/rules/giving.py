"""Gives a value to a field, a parameter or a result: converts it, checks it and stores it."""

from __future__ import annotations

from functools import partial

from shapec.evaluate.dump import dump_type
from shapec.lower import names, storage
from shapec.lower.rules import arithmetic, floats, forms, integers, lists, places
from shapec.lower.rules.body import Body
from shapec.lower.rules.conds import TRUE, Cond, both, constant, either, negate, spell
from shapec.lower.rules.equality import same_text
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.integers import converted, holds
from shapec.lower.rules.statements import Line
from shapec.lower.rules.values import LITERAL, PREFIX, Int, Operand, Real, Ref, Seq, Str, Truth
from shapec.lower.rules.walks import Flag, Walk
from shapec.model.types import (
    DIM,
    F32,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Length,
    Number,
    Text,
)
from shapec.model.values import Value


def give(body: Body, value: Operand, item: Item, label: str, source: str) -> Operand:
    """Holds `value`, written as `source`, to the type and the constraints of `item`."""
    type = item.type
    if (
        (item.min or item.max or item.one_of)
        and isinstance(value, Int | Real)
        and value.binding > PREFIX
    ):
        value = forms.settle(body, value, "value")
    if isinstance(type, Float):
        assert isinstance(value, Int | Real)
        blame = Blame(label, [(source, value)])
        value = floats.narrowed(body, value, "", blame) if type is F32 else floats.widened(value)
    elif isinstance(type, Integer | Dim):
        assert isinstance(value, Int)
        value = arithmetic.fit(body, value, type, Blame(label, [(source, value)]))
    elif isinstance(value, Str):
        check_length(body, value.size, value.known, item.length, label)

    def demand(met: Cond, cause: str) -> None:
        broken = both(value.known, negate(met))
        fail_if(body, broken, "INVALID", cause, Blame(label, [(source, value)]))

    for bound, op, words in ((item.min, ">=", "at least"), (item.max, "<=", "at most")):
        if bound:
            met = _test(body, value, op, item, bound.value)
            demand(met, f"must be {words} {dump_type(type, bound.value)}")
    if item.one_of is not None:
        met = either(*[_test(body, value, "==", item, allowed) for allowed in item.one_of])
        demand(met, f"must be one of [{', '.join(dump_type(type, x) for x in item.one_of)}]")
    return forms.current(body, value)


def _test(body: Body, value: Operand, op: str, item: Item, other: Value) -> Cond:
    """Compares `value`, where it is known, with a value of the item's type."""
    match value, item.type:
        case Int(), Enum() as enum:
            return negate(integers.compare(body, value, op, integers.member(enum, other)).false)
        case Int(), _:
            return negate(integers.compare(body, value, op, integers.literal(other)).false)
        case Real(), Float() as type:
            return floats.compare(value, op, floats.literal(other, type)).true
        case Str(), _:
            return same_text(body, value, places.text_literal(body, other))
    assert isinstance(value, Truth)
    return value.true if other else value.false


def check_length(body: Body, size: Int, known: Cond, length: Length, label: str) -> None:
    def demand(op: str, limit: Number | None, status: str, words: str) -> None:
        if limit:
            broken = both(known, negate(holds(body, size, op, integers.number(limit))))
            cause = f"the length must be {words}{limit.value}"
            fail_if(body, broken, status, cause, Blame(label, [("length", size)]))

    count = length.count_field.item if length.count_field else None
    demand("<=", length.max, "OUT_OF_RANGE", "at most ")
    demand("<=", count.max if count else None, "OUT_OF_RANGE", "at most ")
    demand("==", length.size, "INVALID", "")
    demand(">=", length.min, "INVALID", "at least ")


def needs(value: Operand, item: Item) -> Cond:
    """What must be known for `item` to take `value`."""
    return TRUE if item.type is DIM else value.known


def argument(value: Operand, item: Item) -> str:
    """A value that was given, as a C expression of the item's type; a struct, as a pointer."""
    match value:
        case Int() if item.type is DIM:
            return integers.dim_text(value)
        case Int():
            ctype = names.type_name(item.type)
            same = value.ctype in (LITERAL, ctype) or integers.widens(value, ctype)
            return value.text if same else integers.cast(value, ctype)
        case Real():
            return value.text
        case Truth():
            return spell(value.true)
        case Str():
            assert isinstance(item.type, Text)
            return places.text_view(value, item.type)
    assert isinstance(value, Ref)
    return value.address


def store(body: Body, value: Operand, item: Item, path: str) -> None:
    """Stores a value that was given, where it is known."""

    def assign() -> None:
        known = forms.current(body, value)
        if isinstance(known, Str) and names.is_inline_text(item):
            text, size = storage.text_span(item, path), converted(known.size, "size_t")
            body.emit(Line(f"shapec_move_({text.items}, {known.data}, {size});"))
            body.emit(Line(f"{text.items}[{size}] = 0;"))
            body.emit(Line(f"{text.count} = {size};"))
        elif isinstance(known, Ref) and not item.pointer:
            body.emit(Line(f"{path} = {'*' if known.pointer else ''}{known.text};"))
        else:
            body.emit(Line(f"{path} = {argument(known, item)};"))

    body.when(needs(value, item), assign)


def give_elements(body: Body, seq: Seq, field: Field, source: str, into: str = "") -> Cond:
    """Gives each element of a measured list, and stores it in the array `into` if there is one.

    Returns what must hold for all of them to have been taken.
    """
    item = field.item
    needed = [seq.known]
    start = integers.literal(0)
    undecided = Flag(body, body.placeholder(), "undecided")
    room = field.length.capacity.value if into and field.length.capacity else 0

    def place(first: Int, index: Int, element: Operand) -> None:
        element = give(
            body,
            element,
            item,
            field.name,
            f"an element of {source}" if len(source) < 30 else "element",
        )
        body.when(negate(needs(element, item)), undecided.set)
        if into:
            fits = first.low + index.low < room
            at = arithmetic.plain(
                "+", first, index, (first.low + index.low, min(first.high + index.high, room - 1))
            )
            body.when(
                constant(fits),
                partial(store, body, element, item, f"{into}[{integers.subscript(at)}]"),
            )

    def place_all(first: Int, part: Seq) -> None:
        if part.literal:
            for index in map(integers.literal, range(part.most)):
                place(first, index, lists.read(part, index))
            return
        walk = Walk(body, part)
        walk.end_stalls(None)
        for site in walk.sites:
            with body.inside(site.scope):
                place(first, lists.position(site), site.read())

    for part in seq.parts or (seq,):
        body.when(seq.known, partial(place_all, start, part))
        if part is not seq and into:
            size = lists.size_of(part)
            start = arithmetic.plain("+", start, size)
    return both(*needed, negate(undecided.is_set))
