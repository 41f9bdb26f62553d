"""Built-ins that turn lists into a number: sum, prod, min, max and ravel."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from math import inf, prod

from shapec.lower.rules import branches, float_arithmetic, int_arithmetic, integers, sequences
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder, Scope
from shapec.lower.rules.conditions import both, either, flag, is_status, negate
from shapec.lower.rules.failures import Blame, fail_if, overflow_if
from shapec.lower.rules.integers import FAMILIES, cast, converted, holds, literal
from shapec.lower.rules.loops import Walk, skip_if
from shapec.lower.rules.operands import (
    I64_MAX,
    I64_MIN,
    U64_MAX,
    WIDE,
    Int,
    Operand,
    Real,
    Row,
    Seq,
    only_if,
)
from shapec.lower.rules.tree import FALSE, TRUE
from shapec.model.types import U64, Float, Integer


class _Elements(Walk):
    """A walk that has read its elements, and has gone on past those that are unknown."""

    def __init__(self, body: Builder, seq: Seq) -> None:
        super().__init__(body, seq)
        self.end_stalls(self.undecided)
        self.found: list[tuple[Scope, Operand]] = []
        for scope, value in self.read():
            with body.inside(scope):
                skip_if(body, negate(value.known), self.undecided.set)
                if not scope.dead:
                    self.found.append((scope, branches.current(body, value)._replace(known=TRUE)))
        self.integers = [(scope, x) for scope, x in self.found if isinstance(x, Int)]
        self.low = min([x.low for _, x in self.integers], default=0)
        self.high = max([x.high for _, x in self.integers], default=0)


def _fits_c(span: tuple[int, int]) -> bool:
    return span[1] <= U64_MAX if span[0] >= 0 else span[0] >= I64_MIN and span[1] <= I64_MAX


def fold(body: Builder, op: str, values: Sequence[Operand]) -> Operand | None:
    """A reduction of a written-out list as one expression, if no step of it can overflow."""
    numbers = [integers.refined(body, x) for x in values if isinstance(x, Int)]
    if not numbers:
        reals = [x for x in values if isinstance(x, Real)]
        if op in ("min", "max") and reals:
            return reduce(lambda a, b: float_arithmetic.call(op, a, b), reals)
        return None
    if op in ("min", "max"):
        return reduce(lambda a, b: int_arithmetic.extreme(body, op, a, b), numbers)
    if op == "prod" and any(x.known is not TRUE for x in numbers):
        return None
    symbol, total = "+" if op == "sum" else "*", numbers[0]
    for number in numbers[1:]:
        if not _fits_c(int_arithmetic.corners(symbol, total.span, number.span)):
            return None
        total = int_arithmetic.plain(symbol, total, number)
    return total


def total(body: Builder, seq: Seq, type: Integer, hint: str, blame: Blame) -> Int:
    items = _Elements(body, seq)
    span = min(items.low * seq.most, 0), max(items.high * seq.most, 0)
    if _fits_c(span):
        ctype = integers.type_for(*span)
        name = items.variable(ctype, hint or "sum")
        for scope, term in items.integers:
            with body.inside(scope):
                body.assign(name, converted(term, ctype), "+=")
        value = integers.exact(name, ctype, *span)._replace(known=items.decided)
        return int_arithmetic.fit(body, value, type, blame)

    if items.low >= 0 and seq.most <= 8:  # a longer loop is quicker with no branch in it
        return _growing_total(body, items, type, hint or "sum", blame)
    name = items.variable("shapec_sum", "running", c.Braces((c.number(0), c.number(0))))
    for scope, term in items.integers:
        ctype = integers.type_for(term.low, term.high)
        call = c.call(f"shapec_sum_{FAMILIES[ctype]}", c.address(name), converted(term, ctype))
        with body.inside(scope):
            body.emit(c.Do(call, name))
    call = c.call(f"shapec_wide_to_{type.name}", c.call("shapec_sum_total", name))
    return int_arithmetic.checked(body, call, span, items.decided, type, hint or "sum", blame)


def _growing_total(body: Builder, items: _Elements, type: Integer, hint: str, blame: Blame) -> Int:
    """A sum that only grows cannot come back once it has overflowed."""
    name, overflow = items.variable("uint64_t", hint), items.flag("overflow")
    for scope, term in items.integers:
        with body.inside(scope):
            add = c.call("shapec_u64_add", c.address(name), name, integers.as_unsigned(term))
            body.when(negate(flag(add)), overflow.set)
    value = integers.exact(name, "uint64_t", 0, U64_MAX)
    too_large = either(overflow.is_set, holds(body, value, ">", type.high))
    overflow_if(body, both(items.decided, too_large), type, blame)
    return int_arithmetic.within(value._replace(known=items.decided), 0, type.high)


def product(body: Builder, seq: Seq, type: Integer, hint: str, blame: Blame) -> Int:
    if seq.array and seq.array[1] == "shapec_dim" and not seq.may_be_packed:
        return _product_of_dims(body, seq, seq.array[0], type, hint, blame)
    items = _Elements(body, seq)
    most = max(-items.low, items.high, 1) ** min(seq.most, 65)
    span = -most if items.low < 0 else min(items.low, 1), most
    ctype = integers.type_for(*span) if _fits_c(span) else WIDE
    one = converted(literal(1), ctype)
    name = items.variable(ctype, "running" if ctype == WIDE else hint or "product", one)

    def stop_at_zero() -> None:
        if items.undecided.name:
            body.assign(items.undecided.name, FALSE)
        items.stop()

    # Going on past a zero is harmless, and faster, where nothing can fail or be unknown.
    harmless = not items.undecided.name and seq.array is not None
    for scope, factor in items.integers:
        with body.inside(scope):
            if ctype == WIDE:
                body.assign(name, c.call("shapec_wide_mul", name, cast(factor, WIDE)))
            else:
                body.assign(name, converted(factor, ctype), "*=")
            if not harmless:
                body.when(holds(body, factor, "==", 0), stop_at_zero)
    if ctype == WIDE:
        call = c.call(f"shapec_wide_to_{type.name}", name)
        return int_arithmetic.checked(
            body, call, span, items.decided, type, hint or "product", blame
        )
    return int_arithmetic.fit(
        body, integers.exact(name, ctype, *span)._replace(known=items.decided), type, blame
    )


def _product_of_dims(
    body: Builder, seq: Seq, array: c.Expr, type: Integer, hint: str, blame: Blame
) -> Int:
    def multiply() -> Int:
        name = body.variable("uint64_t", hint or "product")
        count = converted(sequences.size_of(seq), "size_t")
        is_whole = isinstance(array, (str, c.Member))
        helper = "shapec_dims_prod" if is_whole else "shapec_slice_prod"
        call = c.call(helper, c.address(name), array, count)
        outcome = body.variable("shapec_status", "outcome", call)
        overflows = is_status(outcome, "OVERFLOW")
        overflow_if(body, overflows, type, blame)
        return integers.exact(name, "uint64_t", 0, U64_MAX)._replace(known=is_status(outcome, "OK"))

    value = branches.if_known(body, seq.known, multiply, U64, "product")
    return int_arithmetic.fit(body, value, type, blame)


def extreme(
    body: Builder, op: str, seq: Seq, type: Integer | Float, hint: str, blame: Blame
) -> Operand:
    """`min` or `max`. Each starts from the far end of its elements' range."""
    items = _Elements(body, seq)
    hint = hint or ("least" if op == "min" else "greatest")
    value: Int | Real
    if isinstance(type, Float):
        far = float_arithmetic.literal(inf if op == "min" else -inf, type)
        value = Real(items.variable(far.ctype, hint, far.code), far.ctype)
    else:
        ctype = integers.type_for(items.low, items.high)
        start = converted(literal(items.high if op == "min" else items.low), ctype)
        value = integers.exact(items.variable(ctype, hint, start), ctype, items.low, items.high)

    seen = items.flag("seen")
    for scope, term in items.found:
        with body.inside(scope):
            if isinstance(term, Int):
                helper = f"shapec_{FAMILIES[value.ctype]}_{op}"
                body.assign(value.code, c.call(helper, value.code, converted(term, value.ctype)))
            else:
                assert isinstance(term, Real)
                body.assign(value.code, float_arithmetic.call(op, value, term).code)
            if not seq.size:
                seen.set()
    empty = holds(body, seq.size, "==", 0) if seq.size else negate(seen.is_set)
    fail_if(body, both(items.decided, empty), "INVALID", "the list is empty", blame)
    if isinstance(value, Real):
        return value._replace(known=items.decided)
    assert isinstance(type, Integer)
    return int_arithmetic.fit(body, value._replace(known=items.decided), type, blame)


def of_floats(body: Builder, op: str, seq: Seq, hint: str) -> Operand:
    """`sum` or `prod`."""
    items = _Elements(body, seq)
    symbol, start = ("+", "0.0") if op == "sum" else ("*", "1.0")
    value = Real(items.variable("double", hint or op, c.Literal(start)), "double")
    for scope, term in items.found:
        assert isinstance(term, Real)
        with body.inside(scope):
            body.assign(
                value.code, float_arithmetic.binary(body, symbol, value, term, Blame("")).code
            )
    return only_if(items.decided, value)


def ravel(body: Builder, position: Seq, dims: Seq, hint: str, blame: Blame) -> Int:
    """Of lists that are measured."""
    rank, wanted = sequences.size_of(position), sequences.size_of(dims)
    differ = both(position.known, dims.known, holds(body, rank, "!=", wanted))
    lengths = Blame(blame.text, [("indices", rank), ("extents", wanted)])
    fail_if(body, differ, "INVALID", "the lengths differ", lengths)

    if position.literal and dims.literal and (plain := _ravel_within(body, position, dims, blame)):
        return plain

    walk = Walk(body, sequences.zipped(body, [position, dims], U64))
    offset = walk.variable("uint64_t", hint or "offset")
    undecided, overflow = walk.undecided, walk.flag("overflow")
    walk.end_stalls(undecided)
    for scope, row in walk.read():
        assert isinstance(row, Row)
        index, extent = row.parts
        with body.inside(scope):
            skip_if(body, negate(both(index.known, extent.known)), undecided.set)
            index, extent = branches.current(body, index), branches.current(body, extent)
            assert isinstance(index, Int)
            assert isinstance(extent, Int)
            outside = either(holds(body, index, "<", 0), holds(body, index, ">=", extent))
            pair = Blame(blame.text, [("index", index), ("extent", extent)])
            fail_if(body, outside, "OUT_OF_RANGE", "an index is outside its extent", pair)
            args = c.address(offset), integers.as_unsigned(index), integers.as_unsigned(extent)
            overflows = negate(flag(c.Call("shapec_ravel_step", args)))
            if undecided.name or len(walk.sites) > 1 or c.causes_of(scope.statements):
                body.when(overflows, overflow.set)  # what a later pair does comes first
            else:
                overflow_if(body, overflows, U64, blame)
    known = walk.decided
    overflow_if(body, both(known, overflow.is_set), U64, blame)
    return integers.exact(offset, "uint64_t", 0, U64_MAX)._replace(known=known)


def first(body: Builder, places: Seq, hint: str, blame: Blame) -> Operand:
    """The first of the places where a search matches."""
    walk = Walk(body, places)
    at, found = walk.variable("uint64_t", hint), walk.flag("found")
    stops = walk.may_skip_rest()
    walk.end_stalls(walk.undecided)
    most = 0
    for scope, place in walk.read():
        assert isinstance(place, Int)
        most = max(most, place.high)
        with body.inside(scope):
            keep = partial(body.assign, at, integers.as_unsigned(place))
            body.when(TRUE if stops else negate(flag(found.declared())), keep)
            found.set()
            if stops:
                walk.stop()
    known = walk.decided
    fail_if(body, both(known, negate(found.is_set)), "OUT_OF_RANGE", "there is no match", blame)
    return only_if(known, integers.exact(at, "uint64_t", 0, most))


def _ravel_within(body: Builder, position: Seq, dims: Seq, blame: Blame) -> Int | None:
    """Of lists that are written out, where each index has been shown to be within its extent."""
    rank = min(position.most, dims.most)
    columns = [(seq, literal(n)) for seq in (position, dims) for n in range(rank)]
    values = body.peek(lambda: [sequences.read(*column) for column in columns]) or []
    numbers = [integers.refined(body, x) for x in values if isinstance(x, Int)]
    pairs = list(zip(numbers[:rank], numbers[rank:], strict=True))
    if not pairs or any(i.low < 0 or holds(body, i, "<", n) is not TRUE for i, n in pairs):
        return None
    arrays = [
        body.constant("uint64_t", hint, c.Braces(tuple(map(integers.as_unsigned, column))))
        for hint, column in (("indices", numbers[:rank]), ("sizes", numbers[rank:]))
    ]
    args: tuple[c.Expr, ...] = (*arrays, c.number(rank))
    most = prod(extent.high for _, extent in pairs) - 1
    if most > U64_MAX:
        fits = flag(c.Call("shapec_ravel_fits", args))
        overflow_if(body, negate(fits), U64, blame)
    return integers.exact(c.Call("shapec_ravel", args), "uint64_t", 0, min(most, U64_MAX))
