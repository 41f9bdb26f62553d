"""Converts a value for a field, a parameter or a result, checks its constraints and stores it."""

from __future__ import annotations

from functools import partial

from shapec.lower import checks, limits, names
from shapec.lower.expectations import holds_extern
from shapec.lower.rules import (
    branches,
    comparisons,
    failures,
    float_arithmetic,
    int_arithmetic,
    integers,
    places,
    sequences,
    texts,
)
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import both, either, flag, negate
from shapec.lower.rules.failures import Blame, fail_if, quoted
from shapec.lower.rules.integers import converted, holds
from shapec.lower.rules.loops import Flag, Walk, measured
from shapec.lower.rules.operands import (
    I64_MAX,
    LITERAL,
    Int,
    Operand,
    Real,
    Ref,
    Seq,
    Site,
    Str,
    Truth,
)
from shapec.lower.rules.tree import TRUE, Cond
from shapec.lower.traversal import is_large
from shapec.model.types import (
    BOOL,
    CSTRING,
    DIM,
    F32,
    POINTER,
    USIZE,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Length,
    Text,
    Type,
)
from shapec.model.values import Value

# Filling a list this short in an unrolled loop keeps it in registers. Otherwise, copying the
# struct out reads wide what was just written narrow, which stalls the processor.
_SHORT = 8


def give(
    body: Builder, value: Operand, item: Item, label: str, source: str, index: c.Expr = ""
) -> Operand:
    """Holds `value`, written as `source`, to `item`, which is `label` or that element of it."""
    type, at = item.type, c.call("SHAPEC_ITEM", quoted(label), index) if index else label
    if (
        (item.min or item.max or item.one_of)
        and isinstance(value, Int)
        and c.is_operation(value.code)
    ):
        value = branches.settle(body, value, "value")
    if isinstance(type, Float):
        assert isinstance(value, (Int, Real))
        blame = Blame(label, [(source, value)])
        value = (
            float_arithmetic.narrowed(body, value, "", blame)
            if type is F32
            else float_arithmetic.widened(value)
        )
    elif isinstance(type, (Integer, Dim)):
        assert isinstance(value, Int)
        value = int_arithmetic.fit(body, value, type, Blame(label, [(source, value)]))
    elif isinstance(value, Str):
        check_length(body, value.size, value.known, item.length, at)
        if type is CSTRING and not value.has_no_nul:
            size = converted(value.size, "size_t")
            cut = c.Binary(c.call("shapec_length_in_", value.data, size), "<", size)
            refuse(body, both(value.known, flag(cut)), "NUL", at)
    elif isinstance(value, Ref) and item.pointer and value.may_be_packed:
        check_aligned(body, item, c.address(value.place.code), value.known, label)

    for limit in limits.of_value(item):
        broken = both(
            value.known, negate(_test(body, value, limit.holds, item, limit.number.value))
        )
        refuse(
            body, broken, limit.fault, at, limit.kind, _plain(value, type), c.Literal(limit.text)
        )
    if item.one_of is not None:
        met = either(*[_test(body, value, "==", item, allowed) for allowed in item.one_of])
        details = c.Literal(checks.choices(item)), _unlisted(value, type)
        refuse(body, both(value.known, negate(met)), "ONE_OF", at, *details)
    return branches.current(body, value)


def _plain(value: Operand, type: Type) -> c.Expr:
    """A scalar for an error to show."""
    return integers.subscript(value) if isinstance(value, Int) else argument(value, Item(type))


def _unlisted(value: Operand, type: Type) -> c.Expr:
    if isinstance(value, Str):
        return c.call("SHAPEC_TEXT", quoted(""), value.data, value.size.code)
    kind, code = "BOOL" if type is BOOL else limits.number_kind(type), _plain(value, type)
    if isinstance(type, Enum):
        kind, code = (
            ("U64", code) if type.is_flags else ("MEMBER", integers.member_name(type, code))
        )
    return c.call(f"SHAPEC_{kind}", quoted(""), code)


def refuse(body: Builder, cond: Cond, fault: str, at: str | c.Call, *details: c.Expr) -> None:
    """Reports a broken constraint as T_validate does. `at` is a field's name, or a place."""
    place = c.call("SHAPEC_FIELD", quoted(at)) if isinstance(at, str) else at
    record = c.call(f"SHAPEC_FAIL_{fault}", "err", place, *details)
    body.leave_if(cond, c.Return(record, (limits.status_of(fault),)))


def _test(body: Builder, value: Operand, op: str, item: Item, other: Value) -> Cond:
    """Compares `value`, where it is known, with a value of the item's type."""
    match value, item.type:
        case Int(), Enum() as enum:
            return negate(integers.compare(body, value, op, integers.member(enum, other)).false)
        case Int(), _:
            return negate(integers.compare(body, value, op, integers.literal(other)).false)
        case Real(), Float() as type:
            return float_arithmetic.compare(value, op, float_arithmetic.literal(other, type)).true
        case Str(), _:
            return comparisons.same_text(body, value, places.text_literal(body, other))
    assert isinstance(value, Truth)
    return value.true if other else value.false


def check_length(body: Builder, size: Int, known: Cond, length: Length, at: str | c.Call) -> None:
    room = length.most() if length.count_field else None
    for limit in [*([limits.room(room)] if room else []), *limits.of_length(length)]:
        broken = both(known, holds(body, size, limit.breaks, integers.number(limit.number)))
        refuse(body, broken, limit.fault, at, size.code, c.Literal(limit.text))


def check_aligned(body: Builder, item: Item, pointer: c.Expr, known: Cond, label: str) -> None:
    """Of what a view is to point to, which may lie in a packed struct."""
    test = flag(c.call("SHAPEC_MISALIGNED", c.Literal(names.item_type(item)), pointer))
    fail_if(body, both(known, test), "INVALID", "cannot view packed data", Blame(label))


def needs(value: Operand, item: Item) -> Cond:
    """What must be known for `item` to take `value`."""
    return TRUE if item.type is DIM else value.known


def argument(value: Operand, item: Item) -> c.Expr:
    """A value that was given, as a C expression of the item's type; a struct, as a pointer."""
    match value:
        case Int() if item.type is DIM:
            is_plain = value.known is TRUE and integers.widens(value, "int64_t")
            return value.code if is_plain else integers.as_dim(value)
        case Int() if item.type is POINTER:
            return c.Cast("void *", integers.cast(value, "uintptr_t"))
        case Int() if item.type is USIZE:
            return converted(value, "size_t")
        case Int():
            ctype = names.type_name(item.type)
            same = value.ctype in (LITERAL, ctype) or integers.widens(value, ctype)
            return value.code if same else integers.cast(value, ctype)
        case Real():
            return value.code
        case Truth():
            return value.true
        case Str():
            assert isinstance(item.type, Text)
            return places.text_view(value, item.type)
    assert isinstance(value, Ref)
    return value.address


def store(body: Builder, value: Operand, item: Item, place: c.Expr) -> None:
    """Stores a value that was given, where it is known."""

    def assign() -> None:
        known = branches.current(body, value)
        if isinstance(known, Str) and names.is_inline_text(item):
            data = place if item.type is CSTRING else c.Member(place, "data")
            size = converted(texts.size_of(body, known), "size_t")
            body.do("shapec_move_", data, known.data, size)
            body.assign(c.Index(data, size), c.number(0))
            if item.type is not CSTRING:
                body.assign(c.Member(place, "size"), size)
        elif isinstance(known, Ref) and not item.pointer:
            if holds_extern(known.type):
                branches.move(body, place, known.place.code)
            elif is_large(known.type):
                body.do("SHAPEC_COPY", c.address(place), known.address)
            else:
                body.assign(place, known.place.code)
        elif isinstance(known, Ref):
            point(body, item, place, known.location)
        elif item.type in (CSTRING, POINTER):
            point(body, item, place, argument(known, item))
        elif item.foreign and isinstance(known, Int):
            body.do("SHAPEC_ASSIGN", place, argument(known, item))
        else:
            body.assign(place, argument(known, item))

    body.when(needs(value, item), assign)


def point(body: Builder, item: Item, place: c.Expr, pointer: c.Expr) -> None:
    if item.foreign:
        body.do("SHAPEC_POINT", place, pointer)
    else:
        body.assign(place, pointer)


class Elements:
    """Gives a list's elements to `field`, and stores them in the array `into` if it has `room`."""

    def __init__(self, body: Builder, field: Field, into: c.Expr = "", room: int = 0) -> None:
        self.body = body
        self.field = field
        self.into = into
        self.room = room
        self.undecided = Flag(body, body.placeholder(), "undecided")
        self.given = False

    def measure(self, seq: Seq) -> Seq:
        """A filtered list is stored as it is counted, unless an element might fail first."""
        return measured(self.body, seq, self._give_early if self.room else None)

    def _give_early(self, sites: list[Site], position: Int) -> None:
        body, trials = self.body, []
        for site in sites:
            with body.inside(site.scope), body.inside(body.child(inline=True)) as trial:
                self._place(position, site.read)
            trials.append(trial.statements)
        self.given = not any(map(c.causes_of, trials))
        for site, statements in zip(sites, trials, strict=True) if self.given else ():
            site.scope.statements.append(c.Block(statements, []))

    def give(self, seq: Seq) -> Cond:
        """Of a list that is measured. Returns what must hold for all to have been taken."""
        start = integers.literal(0)
        for part in () if self.given else seq.parts or (seq,):
            self.body.when(seq.known, partial(self._give_part, start, part))
            if seq.parts:
                start = int_arithmetic.plain("+", start, sequences.size_of(part))
        return both(seq.known, negate(self.undecided.is_set))

    def _give_part(self, start: Int, part: Seq) -> None:
        def place(index: Int, read: sequences.Work) -> None:
            span = min(start.low + index.low, I64_MAX), min(start.high + index.high, I64_MAX)
            self._place(int_arithmetic.plain("+", start, index, span), read)

        if part.literal:
            for index in map(integers.literal, range(part.most)):
                place(index, partial(sequences.read, part, index))
            return
        is_number = isinstance(self.field.item.type, (Integer, Dim, Float))
        # From a start that varies, the list cannot stay in registers.
        unroll = is_number and 0 < self.room <= _SHORT and start.low == start.high
        walk = Walk(self.body, part, unroll=unroll)
        walk.end_stalls(None)
        for site in walk.sites:
            with self.body.inside(site.scope):
                place(sequences.position(site), site.read)

    def _place(self, at: Int, read: sequences.Work) -> None:
        body, item = self.body, self.field.item
        with body.at_element(lambda: [failures.place(self.field.name, integers.subscript(at))]):
            element = give(body, read(), item, self.field.name, "element", converted(at, "size_t"))
        body.when(negate(needs(element, item)), self.undecided.set)
        if at.low < self.room:
            place = c.Index(self.into, integers.subscript(at))
            # Where only the length's check keeps `at` in the array, GCC needs telling again.
            fits = holds(body, at, "<", self.room)
            body.when(fits, partial(store, body, element, item, place))
