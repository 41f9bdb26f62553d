"""Gives a value to a field, a parameter or a result: converts it, checks it and stores it."""

from __future__ import annotations

from functools import partial

from shapec.lower import checks, limits, literals, names, storage
from shapec.lower.rules import arithmetic, floats, forms, integers, lists, places
from shapec.lower.rules.body import Body
from shapec.lower.rules.conds import TRUE, Cond, both, either, negate, spell
from shapec.lower.rules.equality import same_text
from shapec.lower.rules.failures import Blame
from shapec.lower.rules.integers import converted, holds
from shapec.lower.rules.statements import Block, Line, causes_of
from shapec.lower.rules.values import (
    I64_MAX,
    LITERAL,
    PREFIX,
    Int,
    Operand,
    Real,
    Ref,
    Seq,
    Str,
    Truth,
)
from shapec.lower.rules.walks import Flag, Site, Walk, measured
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
    Text,
    Type,
)
from shapec.model.values import Value

# Filling a list this short in an unrolled loop keeps it in registers. Otherwise, copying the
# struct out reads wide what was just written narrow, which stalls the processor.
_SHORT = 8


def give(body: Body, value: Operand, item: Item, label: str, source: str) -> Operand:
    """Holds `value`, written as `source`, to the type and the constraints of `item`."""
    type = item.type
    if (
        (item.min or item.max or item.one_of)
        and isinstance(value, (Int, Real))
        and value.binding > PREFIX
    ):
        value = forms.settle(body, value, "value")
    if isinstance(type, Float):
        assert isinstance(value, (Int, Real))
        blame = Blame(label, [(source, value)])
        value = floats.narrowed(body, value, "", blame) if type is F32 else floats.widened(value)
    elif isinstance(type, (Integer, Dim)):
        assert isinstance(value, Int)
        value = arithmetic.fit(body, value, type, Blame(label, [(source, value)]))
    elif isinstance(value, Str):
        check_length(body, value.size, value.known, item.length, label)

    for bound, op, fault in ((item.min, ">=", "MIN"), (item.max, "<=", "MAX")):
        if bound and isinstance(value, (Int, Real)):
            broken = both(value.known, negate(_test(body, value, op, item, bound.value)))
            limit = literals.operand(type, bound.value, bound.constant)
            details = f"{limits.number_kind(type)}, {_plain(value, type)}, {limit}"
            refuse(body, broken, fault, label, details)
    if item.one_of is not None:
        met = either(*[_test(body, value, "==", item, allowed) for allowed in item.one_of])
        if isinstance(value, Str):
            shown = f'SHAPEC_TEXT("", {value.data}, {value.size.text})'
        else:
            shown = checks.operand(type, _plain(value, type))
        refuse(
            body,
            both(value.known, negate(met)),
            "ONE_OF",
            label,
            f"{checks.choices(item)}, {shown}",
        )
    return forms.current(body, value)


def _plain(value: Operand, type: Type) -> str:
    """A scalar for an error to show."""
    if isinstance(value, Int):
        return integers.subscript(value)
    return argument(value, Item(type))


def refuse(body: Body, cond: Cond, fault: str, label: str, details: str) -> None:
    """Reports a broken constraint as T_validate does."""
    text = f"return SHAPEC_FAIL_{fault}(err, {checks.field_place(label)}, {details});"
    body.when(cond, lambda: body.leave(text, "OUT_OF_RANGE" if fault == "MAX_SIZE" else "INVALID"))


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
    room = length.count_field.item.max if length.count_field else None
    limits = (
        (length.max, ">", "MAX_SIZE"),
        (room, ">", "MAX_SIZE"),
        (length.size, "!=", "SIZE"),
        (length.min, "<", "MIN_SIZE"),
    )
    for limit, op, fault in limits:
        if limit:
            broken = both(known, holds(body, size, op, integers.number(limit)))
            refuse(body, broken, fault, label, f"{size.text}, {literals.length(limit)}")


def needs(value: Operand, item: Item) -> Cond:
    """What must be known for `item` to take `value`."""
    return TRUE if item.type is DIM else value.known


def argument(value: Operand, item: Item) -> str:
    """A value that was given, as a C expression of the item's type; a struct, as a pointer."""
    match value:
        case Int() if item.type is DIM and not (
            value.known is TRUE and integers.widens(value, "int64_t")
        ):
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
            body.write(f"{text.items}[{size}]", "0")
            body.write(text.count, size)
        elif isinstance(known, Ref) and not item.pointer:
            body.write(path, f"{'*' if known.pointer else ''}{known.text}")
        else:
            body.write(path, argument(known, item))

    body.when(needs(value, item), assign)


class Elements:
    """Gives a list's elements to `field`, and stores them in the array `into` if there is one."""

    def __init__(self, body: Body, field: Field, into: str = "") -> None:
        self.body = body
        self.field = field
        self.into = into
        self.room = field.length.capacity.value if into and field.length.capacity else 0
        self.undecided = Flag(body, body.placeholder(), "undecided")
        self.given = False

    def measure(self, seq: Seq) -> Seq:
        """A filtered list is stored as it is counted, unless an element might fail first."""
        return measured(self.body, seq, self._give_early if self.into else None)

    def _give_early(self, sites: list[Site], position: Int) -> None:
        body, trials = self.body, []
        for site in sites:
            with body.inside(site.scope), body.inside(body.child(inline=True)) as trial:
                self._place(position, site.read())
            trials.append(trial.statements)
        self.given = not any(map(causes_of, trials))
        for site, statements in zip(sites, trials, strict=True) if self.given else ():
            site.scope.statements.append(Block(statements, []))

    def give(self, seq: Seq) -> Cond:
        """Of a list that is measured. Returns what must hold for all to have been taken."""
        start = integers.literal(0)
        for part in () if self.given else seq.parts or (seq,):
            self.body.when(seq.known, partial(self._give_part, start, part))
            if seq.parts:
                start = arithmetic.plain("+", start, lists.size_of(part))
        return both(seq.known, negate(self.undecided.is_set))

    def _give_part(self, start: Int, part: Seq) -> None:
        def place(index: Int, element: Operand) -> None:
            span = min(start.low + index.low, I64_MAX), min(start.high + index.high, I64_MAX)
            self._place(arithmetic.plain("+", start, index, span), element)

        if part.literal:
            for index in map(integers.literal, range(part.most)):
                place(index, lists.read(part, index))
            return
        is_number = isinstance(self.field.item.type, (Integer, Dim, Float))
        # From a start that varies, the list cannot stay in registers.
        unroll = is_number and 0 < self.room <= _SHORT and start.low == start.high
        walk = Walk(self.body, part, unroll=unroll)
        walk.end_stalls(None)
        for site in walk.sites:
            with self.body.inside(site.scope):
                place(lists.position(site), site.read())

    def _place(self, at: Int, element: Operand) -> None:
        body, item = self.body, self.field.item
        element = give(body, element, item, self.field.name, "element")
        body.when(negate(needs(element, item)), self.undecided.set)
        if at.low < self.room:
            path = f"{self.into}[{integers.subscript(at)}]"
            # Where only the length's check keeps `at` in the array, GCC needs telling again.
            fits = holds(body, at, "<", self.room)
            body.when(fits, partial(store, body, element, item, path))
