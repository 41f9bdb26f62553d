"""Lists that are made of others, and those that are written out or counted off."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from shapec.lower.rules import branches, int_arithmetic, integers
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import both, guarded, negate
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.integers import holds, literal
from shapec.lower.rules.loops import indexed, numbered, skip_if
from shapec.lower.rules.operands import (
    LITERAL,
    U64_MAX,
    WIDE,
    Int,
    Operand,
    Real,
    Row,
    Seq,
    Site,
    Truth,
    Walker,
)
from shapec.lower.rules.tree import FALSE, TRUE
from shapec.model.exprs import ExprType
from shapec.model.record import Record
from shapec.model.types import I64, U64

T = TypeVar("T")
Work = Callable[[], Operand]


def size_of(seq: Seq) -> Int:
    assert seq.size
    return seq.size


def read(seq: Seq, index: Int) -> Operand:
    assert seq.at
    return seq.at(index)


def position(site: Site) -> Int:
    assert site.position
    return site.position


def written(body: Builder, elements: Sequence[Work], type: ExprType, hint: str) -> Seq:
    """`[a, b, c]`: an array if working them all out is harmless, else a choice by the index."""
    values = body.attempt(lambda: [branches.current(body, work()) for work in elements])
    array = None
    if values:
        layout = branches.layout_of(values)
        fixed = all(_is_literal(value) for value in values) and layout.parts[0].ctype != WIDE
        columns = zip(*map(layout.split, values), strict=True)
        arrays = [
            body.constant(part.ctype, hint + part.suffix, c.Braces(column), static=fixed)
            for part, column in zip(layout.parts, columns, strict=True)
        ]
        array = (arrays[0], layout.parts[0].ctype) if len(arrays) == 1 else None

    def at(index: Int) -> Operand:
        if index.low >= len(elements):
            return branches.unknown(type)
        if index.low == index.high:
            return values[index.low] if values else elements[index.low]()
        if values:
            return layout.join([c.Index(name, integers.subscript(index)) for name in arrays])
        arms = [(holds(body, index, "==", n), work) for n, work in enumerate(elements[:-1])]
        return branches.choose(body, [*arms, (TRUE, elements[-1])], type, "item")

    return indexed(body, type, literal(len(elements)), at)._replace(literal=True, array=array)


def _is_literal(value: Operand) -> bool:
    if isinstance(value, Real):
        return value.value is not None and value.known is TRUE
    return isinstance(value, Int) and value.ctype == LITERAL and value.known in (TRUE, FALSE)


def counted(body: Builder, args: Sequence[Int], type: ExprType, blame: Blame) -> Seq:
    """`range(start, stop, step)`."""
    known = both(*[arg.known for arg in args])
    if type is I64:
        args = [
            int_arithmetic.fit(body, arg._replace(known=known, sentinel=False), I64, blame)
            for arg in args
        ]
    fail_if(body, both(known, holds(body, args[2], "==", 0)), "INVALID", "the step is 0", blame)
    start = simple(body, integers.zeroed(body, args[0], "start"), "start")
    stop = simple(body, integers.zeroed(body, args[1], "stop"), "stop")
    step = simple(body, integers.zeroed(body, args[2], "step", 1), "step")

    up = int_arithmetic.surplus(body, stop, start, "length") if step.high > 0 else literal(0)
    down = int_arithmetic.surplus(body, start, stop, "length") if step.low < 0 else literal(0)
    is_up = holds(body, step, ">", 0)
    distance = branches.where(body, is_up, lambda: up, lambda: down, U64, "length")
    stride = int_arithmetic.absolute(step)
    size = _steps(body, distance, int_arithmetic.extreme(body, "max", stride, literal(1)))
    low = start.low if step.low >= 0 else min(start.low, stop.low + 1)
    high = start.high if step.high <= 0 else stop.high - 1
    span = low, max(low, high, start.high if step.low < 0 else low)
    return indexed(
        body, type, size, lambda index: int_arithmetic.along(start, index, step, span), known
    )


def simple(body: Builder, value: Int, hint: str) -> Int:
    return value if c.is_access(value.code) else integers.named(body, value, hint)


def _steps(body: Builder, distance: Int, stride: Int) -> Int:
    """How many positions lie within `distance`, `stride` apart."""
    if stride.high > 1:
        distance = int_arithmetic.binary(body, "ceil_div", distance, stride, U64, "", Blame(""))
    return simple(body, distance, "length")


def sliced(body: Builder, base: Seq, start: Int | None, stop: Int | None, step: int) -> Seq:
    """`base[start:stop:step]`, of a list that is measured."""
    total = integers.refined(body, size_of(base))
    known = both(base.known, *[bound.known for bound in (start, stop) if bound])
    # Edges lie between elements, so going backwards each is one past the bound that names it.
    lower, upper = (start, stop) if step > 0 else (stop, start)
    low = _edge(body, lower, total, step < 0, "start") if lower else literal(0)
    high = _edge(body, upper, total, step < 0, "end") if upper else total
    size = _steps(body, int_arithmetic.surplus(body, high, low, "length"), literal(abs(step)))
    span = 0, max(total.high - 1, 0)

    def at(index: Int) -> Operand:
        first = low if step > 0 else int_arithmetic.plain("-", high, literal(1), span)
        return read(base, int_arithmetic.along(first, index, literal(step), span))

    def visit(walk: Walker) -> list[Site]:
        sites = []
        for site in base.visit(walk):
            with body.inside(site.scope):
                skip_if(body, holds(body, position(site), "<", low))
                skip_if(body, holds(body, position(site), ">=", high))
                sites.append(
                    site._replace(position=int_arithmetic.plain("-", position(site), low, span))
                )
        return sites

    seq = indexed(body, base.element, size, at, known)._replace(direct=base.direct)
    if step == 1 and base.array:
        items, ctype = base.array
        if low.high:  # C forbids even NULL + 0
            is_past = holds(body, low, ">", 0) if low.low == 0 else TRUE
            items = guarded(is_past, c.address(c.Index(items, low.code)), items)
        return seq._replace(array=(items, ctype), may_be_packed=base.may_be_packed)
    return seq._replace(visit=visit) if step == 1 and not base.direct else seq


def _edge(body: Builder, bound: Int, total: Int, past: bool, hint: str) -> Int:
    bound = simple(body, integers.zeroed(body, bound, hint), hint)

    def from_start() -> Int:
        distance = int_arithmetic.within(integers.refined(body, bound), 0, U64_MAX)
        if not past:
            return int_arithmetic.extreme(body, "min", distance, total)
        is_within = holds(body, distance, "<", total)
        return branches.where(
            body, is_within, partial(_next, body, distance), lambda: total, U64, hint
        )

    def from_end() -> Int:
        distance = int_arithmetic.absolute(integers.refined(body, bound))
        distance = int_arithmetic.plain(
            "-", distance, literal(int(past)), (max(distance.low - past, 0), distance.high - past)
        )
        return int_arithmetic.surplus(body, total, distance, hint)

    edge = branches.where(body, holds(body, bound, "<", 0), from_end, from_start, U64, hint)
    return simple(body, edge, hint)


def _next(body: Builder, index: Int) -> Int:
    index = integers.refined(body, index)
    return int_arithmetic.plain(
        "+", index, literal(1), (min(index.low + 1, U64_MAX), min(index.high + 1, U64_MAX))
    )


def joined(body: Builder, left: Seq, right: Seq, type: ExprType, blame: Blame) -> Seq:
    """`left + right`."""
    known = both(left.known, right.known)
    most = left.most + right.most

    def visit(walk: Walker) -> list[Site]:
        body.spend()
        sites = left.visit(walk)
        for site in right.visit(walk):
            index = None
            if left.size and site.position:
                span = 0, min(most, U64_MAX)
                index = int_arithmetic.plain("+", left.size, site.position, span)
            sites.append(site._replace(position=index))
        return sites

    if not (left.size and right.size):
        return Seq(type, most, visit, known)
    first, second = left.size, right.size

    def measure() -> Seq:
        size = int_arithmetic.binary(
            body, "+", first._replace(known=known), second, U64, "length", blame
        )
        size = simple(body, integers.zeroed(body, size, "length"), "length")
        parts = (left.parts or (left,)) + (right.parts or (right,))
        body.spend(len(parts))
        return Seq(
            type, size.high, visit, known, size, at, left.direct and right.direct, parts=parts
        )

    def at(index: Int) -> Operand:
        def in_left() -> Operand:
            return read(left, integers.refined(body, index))

        def in_right() -> Operand:
            span = 0, max(second.high - 1, 0)
            return read(
                right, int_arithmetic.plain("-", integers.refined(body, index), first, span)
            )

        is_left = holds(body, index, "<", first) if second.high else TRUE
        return branches.where(body, is_left, in_left, in_right, type, "item")

    # Only measuring fails if the length is past u64; walking does not.
    return measure() if most <= U64_MAX else Seq(type, most, visit, known, measure=measure)


def zipped(body: Builder, lists: Sequence[Seq], type: ExprType) -> Seq:
    """`zip` of lists that are measured."""
    size = size_of(lists[0])
    for seq in lists[1:]:
        size = simple(body, int_arithmetic.extreme(body, "min", size, size_of(seq)), "length")
    known = both(*[seq.known for seq in lists])
    seq = indexed(body, type, size, lambda i: Row(tuple([read(each, i) for each in lists])), known)
    leader = next((n for n, each in enumerate(lists) if not each.direct), None)
    if leader is None:
        return seq

    def row(site: Site) -> Row:
        at = position(site)
        return Row(
            tuple([site.read() if n == leader else read(x, at) for n, x in enumerate(lists)])
        )

    def visit(walk: Walker) -> list[Site]:
        sites = lists[leader].visit(walk)
        for site in sites:
            with body.inside(site.scope):
                skip_if(body, holds(body, position(site), ">=", size))
        return [site._replace(read=partial(row, site)) for site in sites]

    return seq._replace(visit=visit, direct=False)


def mapped(seq: Seq, change: Callable[[Int | None, Work], Operand], type: ExprType) -> Seq:
    """A list as long as `seq`, whose elements `change` makes from a position and a read."""

    def visit(walk: Walker) -> list[Site]:
        return [s._replace(read=partial(change, s.position, s.read)) for s in seq.visit(walk)]

    def at(index: Int) -> Operand:
        return change(index, lambda: read(seq, index))

    inner = seq.measure
    measure = (lambda: mapped(inner(), change, type)) if inner else None
    return Seq(
        type,
        seq.most,
        visit,
        seq.known,
        seq.size,
        at if seq.size else None,
        seq.direct,
        measure=measure,
    )


def enumerated(body: Builder, seq: Seq, type: ExprType) -> Seq:
    def change(index: Int | None, work: Work) -> Row:
        assert index
        return Row((index, work()))

    return mapped(seq._replace(visit=partial(numbered, body, seq)), change, type)


class Arms(Protocol):
    """Branches, whose conditions have been worked out. None is taken if those are unknown."""

    def fork(self, works: Sequence[Callable[[], object]]) -> None: ...

    def choose(self, works: Sequence[Work], type: ExprType, hint: str) -> Operand: ...


class Sides(Record):
    """The `Arms` of a conditional."""

    body: Builder
    cond: Truth

    def fork(self, works: Sequence[Callable[[], object]]) -> None:
        body, arms = self.body, []
        for given, work in zip((self.cond.true, negate(self.cond.true)), works, strict=True):
            if body.simplify(given) is not FALSE:
                with body.inside(body.child(given)) as scope:
                    work()
                arms.append((given, scope))
        body.branch([*arms[:-1], (TRUE, arms[-1][1])])

    def choose(self, works: Sequence[Work], type: ExprType, hint: str) -> Operand:
        cond = self.cond
        arms = zip((cond.true, TRUE if cond.certain else cond.false), works, strict=True)
        return branches.choose(
            self.body, [*arms, (TRUE, lambda: branches.unknown(type))], type, hint
        )


def chosen(body: Builder, arms: Arms, sides: Sequence[Callable[[], Seq]], type: ExprType) -> Seq:
    """A choice among lists. A side's locals end with its branch, so each use opens it again."""
    opened: list[Seq] = []

    def on_each(work: Callable[[Seq], T]) -> list[Callable[[], T]]:
        return [partial(lambda side: work(side()), side) for side in sides]

    def length(seq: Seq) -> Int:
        opened.append(seq)
        return (seq.size or literal(0))._replace(known=seq.known)

    def visit(walk: Walker) -> list[Site]:
        sites: list[Site] = []
        arms.fork(on_each(lambda seq: sites.extend(seq.visit(walk))))
        return sites

    def at(index: Int) -> Operand:
        return arms.choose(on_each(lambda seq: read(seq, index)), type, "item")

    size = arms.choose(on_each(length), U64, "length")
    assert isinstance(size, Int)
    most = max([seq.most for seq in opened], default=0)
    if not all(seq.size for seq in opened):
        return Seq(type, most, visit, size.known)
    direct = all(seq.direct for seq in opened)
    return Seq(type, most, visit, size.known, integers.zeroed(body, size, "length"), at, direct)


def element_at(body: Builder, seq: Seq, key: Int, blame: Blame) -> Operand:
    """`seq[key]`, where both are known and the list is measured."""
    key, size = integers.refined(body, key), size_of(seq)
    span = 0, max(integers.refined(body, size).high - 1, 0)

    def from_start() -> Int:
        tested = _unsigned(key) if size.ctype == LITERAL else key
        fail_if(body, holds(body, tested, ">=", size), "OUT_OF_RANGE", "is outside the list", blame)
        return integers.refined(body, key)

    def from_end() -> Int:
        distance = int_arithmetic.absolute(integers.refined(body, key))
        fail_if(
            body, holds(body, distance, ">", size), "OUT_OF_RANGE", "is outside the list", blame
        )
        if key.ctype == LITERAL:
            return int_arithmetic.plain("-", size, distance, span)
        return int_arithmetic.plain("+", size, integers.refined(body, key), span)

    index = branches.where(body, holds(body, key, "<", 0), from_end, from_start, U64, "at")
    if body.scope.dead:
        return branches.unknown(seq.element)
    return read(seq, int_arithmetic.within(index, *span))


def _unsigned(key: Int) -> Int:
    """A local that cannot be negative, cast so that testing its upper bound tells GCC that too.

    GCC takes the result of a checked operation to be one that may have wrapped, and warns of it.
    """
    if key.low < 0 or key.ctype != "int64_t" or key.sentinel or not isinstance(key.code, str):
        return key
    return key._replace(code=c.Cast("uint64_t", key.code), ctype="uint64_t", meaning=key.term)
