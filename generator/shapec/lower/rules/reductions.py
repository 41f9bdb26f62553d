"""Built-ins that turn lists into a number: sum, prod, min, max and ravel."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from math import inf

from shapec.lower.rules import arithmetic, floats, forms, integers, lists
from shapec.lower.rules.body import Body, Scope
from shapec.lower.rules.conds import TRUE, Cond, both, either, flag, negate
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.integers import FAMILIES, cast, converted, holds, literal
from shapec.lower.rules.statements import Assign
from shapec.lower.rules.values import (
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
from shapec.lower.rules.walks import Flag, Walk, skip_if
from shapec.model.types import F32, F64, U64, Float, Integer


class _Terms:
    """A walk that has read its elements, and has gone on past those that are unknown."""

    def __init__(self, body: Body, seq: Seq) -> None:
        self.walk = Walk(body, seq)
        self.undecided = Flag(body, self.walk.before, "undecided")
        self.walk.end_stalls(self.undecided)
        self.found: list[tuple[Scope, Operand]] = []
        for scope, value in self.walk.read():
            with body.inside(scope):
                skip_if(body, negate(value.known), self.undecided.set)
                if not scope.dead:
                    self.found.append((scope, _known(forms.current(body, value))))
        self.integers = [(scope, x) for scope, x in self.found if isinstance(x, Int)]
        self.low = min([x.low for _, x in self.integers], default=0)
        self.high = max([x.high for _, x in self.integers], default=0)

    @property
    def known(self) -> Cond:
        return both(self.walk.known, negate(self.undecided.is_set))


def _known(value: Operand) -> Operand:
    assert isinstance(value, (Int, Real))
    return value._replace(known=TRUE)


def _fits_c(span: tuple[int, int]) -> bool:
    return span[1] <= U64_MAX if span[0] >= 0 else span[0] >= I64_MIN and span[1] <= I64_MAX


def fold(body: Body, op: str, values: Sequence[Operand], type: Integer | Float) -> Operand | None:
    """A reduction of a written-out list as one expression, if no step of it can overflow."""
    numbers = [integers.refined(body, x) for x in values if isinstance(x, Int)]
    if not numbers:
        reals = [x for x in values if isinstance(x, Real)]
        if op in ("min", "max") and reals:
            return _as(body, reduce(lambda a, b: floats.call(op, a, b), reals), type)
        return None
    if op in ("min", "max"):
        return reduce(lambda a, b: arithmetic.extreme(body, op, a, b), numbers)
    if op == "prod" and any(x.known is not TRUE for x in numbers):
        return None
    symbol, total = "+" if op == "sum" else "*", numbers[0]
    for number in numbers[1:]:
        if not _fits_c(arithmetic.corners(symbol, total.span, number.span)):
            return None
        total = arithmetic.plain(symbol, total, number)
    return total


def _as(body: Body, value: Real, type: Integer | Float) -> Real:
    """The least or the greatest of some f32s is one too."""
    if type is F32 and value.ctype != "float":
        return Real(body.constant("float", "extreme", f"(float){value.text}"), "float", value.known)
    return value


def total(body: Body, seq: Seq, type: Integer, hint: str, blame: Blame) -> Int:
    terms = _Terms(body, seq)
    span = min(terms.low * seq.most, 0), max(terms.high * seq.most, 0)
    if _fits_c(span):
        ctype = integers.type_for(*span)
        name = body.variable(ctype, hint or "sum", "0", terms.walk.before)
        for scope, term in terms.integers:
            with body.inside(scope):
                body.assign(name, converted(term, ctype), "+=")
        value = integers.exact(name, ctype, *span)._replace(known=terms.known)
        return arithmetic.fit(body, value, type, blame)

    name = body.variable("shapec_sum", "running", "{0, 0}", terms.walk.before)
    for scope, term in terms.integers:
        ctype = integers.type_for(term.low, term.high)
        call = f"shapec_sum_{FAMILIES[ctype]}(&{name}, {converted(term, ctype)});"
        with body.inside(scope):
            body.emit(Assign(name, call))
    call = f"shapec_wide_to_{type.name}(shapec_sum_total({name}))"
    return arithmetic.checked(body, call, span, terms.known, type, hint or "sum", blame)


def product(body: Body, seq: Seq, type: Integer, hint: str, blame: Blame) -> Int:
    if seq.array and seq.array[1] == "shapec_dim":
        return _product_of_dims(body, seq, seq.array[0], type, hint, blame)
    terms = _Terms(body, seq)
    most = max(-terms.low, terms.high, 1) ** min(seq.most, 65)
    span = -most if terms.low < 0 else min(terms.low, 1), most
    ctype = integers.type_for(*span) if _fits_c(span) else WIDE
    one = converted(literal(1), ctype)
    name = body.variable(
        ctype, "running" if ctype == WIDE else hint or "product", one, terms.walk.before
    )

    def stop_at_zero() -> None:
        if terms.undecided.name:
            body.assign(terms.undecided.name, "false")
        terms.walk.stop()

    # Going on past a zero is harmless, and faster, where nothing can fail or be unknown.
    harmless = not terms.undecided.name and seq.array is not None
    for scope, factor in terms.integers:
        with body.inside(scope):
            if ctype == WIDE:
                body.assign(name, f"shapec_wide_mul({name}, {cast(factor, WIDE)})")
            else:
                body.assign(name, converted(factor, ctype), "*=")
            if not harmless:
                body.when(holds(body, factor, "==", 0), stop_at_zero)
    if ctype == WIDE:
        call = f"shapec_wide_to_{type.name}({name})"
        return arithmetic.checked(body, call, span, terms.known, type, hint or "product", blame)
    return arithmetic.fit(
        body, integers.exact(name, ctype, *span)._replace(known=terms.known), type, blame
    )


def _product_of_dims(
    body: Body, seq: Seq, items: str, type: Integer, hint: str, blame: Blame
) -> Int:
    def multiply() -> Operand:
        name = body.variable("uint64_t", hint or "product")
        count = converted(lists.size_of(seq), "size_t")
        outcome = body.variable(
            "shapec_status", "outcome", f"shapec_dims_prod(&{name}, {items}, {count})"
        )
        overflows = integers.is_status(outcome, "OVERFLOW")
        fail_if(body, overflows, "OVERFLOW", f"does not fit {type.name}", blame)
        return integers.exact(name, "uint64_t", 0, U64_MAX)._replace(
            known=integers.is_status(outcome, "OK")
        )

    value = forms.if_known(body, seq.known, multiply, U64, "product")
    assert isinstance(value, Int)
    return arithmetic.fit(body, value, type, blame)


def extreme(
    body: Body, op: str, seq: Seq, type: Integer | Float, hint: str, blame: Blame
) -> Operand:
    """`min` or `max`. Each starts from the far end of its elements' range."""
    terms = _Terms(body, seq)
    before = terms.walk.before
    hint = hint or ("least" if op == "min" else "greatest")
    value: Int | Real
    if isinstance(type, Float):
        start = floats.literal(inf if op == "min" else -inf, F64).text
        value = Real(body.variable("double", hint, start, before), "double")
    else:
        ctype = integers.type_for(terms.low, terms.high)
        start = converted(literal(terms.high if op == "min" else terms.low), ctype)
        value = integers.exact(
            body.variable(ctype, hint, start, before), ctype, terms.low, terms.high
        )

    seen = Flag(body, before, "seen")
    for scope, term in terms.found:
        with body.inside(scope):
            if isinstance(term, Int):
                family, text = FAMILIES[value.ctype], converted(term, value.ctype)
            else:
                assert isinstance(term, Real)
                family, text = "f64", floats.widened(term).text
            body.assign(value.text, f"shapec_{family}_{op}({value.text}, {text})")
            if not seq.size:
                seen.set()
    empty = holds(body, seq.size, "==", 0) if seq.size else negate(seen.is_set)
    fail_if(body, both(terms.known, empty), "INVALID", "the list is empty", blame)
    if isinstance(value, Real):
        return _as(body, value._replace(known=terms.known), type)
    assert isinstance(type, Integer)
    return arithmetic.fit(body, value._replace(known=terms.known), type, blame)


def of_floats(body: Body, op: str, seq: Seq, hint: str) -> Operand:
    """`sum` or `prod`."""
    terms = _Terms(body, seq)
    symbol, start = ("+", "0.0") if op == "sum" else ("*", "1.0")
    value = Real(body.variable("double", hint or op, start, terms.walk.before), "double")
    for scope, term in terms.found:
        assert isinstance(term, Real)
        with body.inside(scope):
            body.assign(value.text, floats.binary(body, symbol, value, term, Blame("")).text)
    return only_if(terms.known, value)


def ravel(body: Body, position: Seq, dims: Seq, hint: str, blame: Blame) -> Int:
    """Of lists that are measured."""
    rank, wanted = lists.size_of(position), lists.size_of(dims)
    differ = both(position.known, dims.known, holds(body, rank, "!=", wanted))
    lengths = Blame(blame.text, [("indices", rank), ("extents", wanted)])
    fail_if(body, differ, "INVALID", "the lengths differ", lengths)

    walk = Walk(body, lists.zipped(body, [position, dims], U64))
    offset = body.variable("uint64_t", hint or "offset", "0", walk.before)
    undecided, overflow = Flag(body, walk.before, "undecided"), Flag(body, walk.before, "overflow")
    walk.end_stalls(undecided)
    for scope, row in walk.read():
        assert isinstance(row, Row)
        index, extent = row.parts
        with body.inside(scope):
            skip_if(body, negate(both(index.known, extent.known)), undecided.set)
            index, extent = forms.current(body, index), forms.current(body, extent)
            assert isinstance(index, Int)
            assert isinstance(extent, Int)
            outside = either(holds(body, index, "<", 0), holds(body, index, ">=", extent))
            pair = Blame(blame.text, [("index", index), ("extent", extent)])
            fail_if(body, outside, "OUT_OF_RANGE", "an index is outside its extent", pair)
            args = f"&{offset}, {integers.unsigned_text(index)}, {integers.unsigned_text(extent)}"
            body.when(negate(flag(f"shapec_ravel_step({args})")), overflow.set)
    known = both(walk.known, negate(undecided.is_set))
    fail_if(body, both(known, overflow.is_set), "OVERFLOW", "does not fit u64", blame)
    return integers.exact(offset, "uint64_t", 0, U64_MAX)._replace(known=known)
