"""Merges values that come from several branches, or from a list, into one set of C variables."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, cast

from shapec.exhaustive import assert_never
from shapec.lower import names
from shapec.lower.rules import float_arithmetic, integers
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder, Scope
from shapec.lower.rules.conditions import Facts, both, either, equals, flag, negate
from shapec.lower.rules.operands import (
    I64_MAX,
    LITERAL,
    UNDECIDED,
    WIDE,
    Int,
    Operand,
    Real,
    Ref,
    Row,
    Str,
    Truth,
    local,
    only_if,
    truth,
)
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model.exprs import ExprType, ListOf, MapOf, TupleOf
from shapec.model.record import Record
from shapec.model.types import Bool, Dim, Enum, Float, Integer, Pointer, Struct, Text, Union, Void

T = TypeVar("T")
V = TypeVar("V", bound=Operand)

_BLANKS: dict[str, c.Expr] = {
    "uint64_t": c.Literal("0u"),
    "int64_t": c.number(0),
    WIDE: c.call("shapec_wide_u64", c.number(0)),
}
_SAFE = (("uint64_t", "uint32_t"), ("uint64_t", "size_t"))


class Part(Record):
    """One variable of a Layout."""

    suffix: str
    ctype: str
    blank: c.Expr  # what it holds for an unknown value


class Layout(Record):
    """The variables that can hold any of several values."""

    parts: list[Part]
    split: Callable[[Any], list[c.Expr]]  # the code for each part, of a value of their kind
    join: Callable[[Sequence[c.Expr]], Operand]


def unknown(type: ExprType) -> Operand:
    """The value of `type` that is never known."""
    match type:
        case Float():
            return float_arithmetic.literal(0.0, type, FALSE)
        case Text():
            return Str(c.Literal('""'), "char", integers.literal(0), FALSE)
        case Enum():
            return integers.member(type, next(iter(type.members.values())).value)._replace(
                known=FALSE
            )
        case Struct() | Union():
            return Ref(type, local(c.deref(null(names.type_name(type)))), FALSE)
        case TupleOf():
            return Row(tuple(map(unknown, type.parts)), FALSE)
        case Bool():
            return UNDECIDED
        case Integer() | Dim() | Pointer() | Void() | ListOf() | MapOf():
            return integers.literal(0, FALSE)
    assert_never(type)


def null(ctype: str) -> c.Expr:
    return c.Cast(f"const {ctype} *", "NULL")


def layout_of(values: Sequence[Operand]) -> Layout:
    """What can hold any of `values`, which are of one type."""
    first = values[0]
    if isinstance(first, Truth):
        return _truths(all(isinstance(value, Truth) and value.certain for value in values))
    if isinstance(first, Row):
        rows = [value.parts for value in values if isinstance(value, Row)]
        return _rows([layout_of(column) for column in zip(*rows, strict=True)])

    certain = all(value.known is TRUE for value in values)
    possible = [value for value in values if value.known is not FALSE] or [first]
    if isinstance(first, Int):
        numbers = [value for value in possible if isinstance(value, Int)]
        low, high = min(x.low for x in numbers), max(x.high for x in numbers)
        if not certain and not first.enum and low >= 0 and high <= I64_MAX:
            return _dims(low, high)
        layout = _integers(low, high, first.enum, certain=certain)
    elif isinstance(first, Real):
        layout = _reals(all(isinstance(x, Real) and x.ctype == "float" for x in possible))
    elif isinstance(first, Str):
        layout = _texts(max(x.size.high for x in possible if isinstance(x, Str)))
    else:
        assert isinstance(first, Ref)
        layout = _pointers(first.type)
    return layout if certain else _with_flag(layout)


def _truths(certain: bool) -> Layout:
    def split(value: Truth) -> list[c.Expr]:
        if certain:
            return [value.true]
        if value.true is TRUE or value.false is TRUE or value == UNDECIDED:
            name = "TRUE" if value.true is TRUE else "FALSE" if value.false is TRUE else "UNDECIDED"
            return ["SHAPEC_" + name]
        return [c.call("shapec_truth_of", value.true, value.false)]

    if certain:
        return Layout([Part("", "bool", FALSE)], split, lambda codes: truth(flag(codes[0])))
    part = Part("", "shapec_truth", "SHAPEC_UNDECIDED")
    return Layout([part], split, lambda codes: three_valued(codes[0]))


def three_valued(name: c.Expr) -> Truth:
    """The truth that a shapec_truth variable holds."""
    true, false = (
        equals(name, f"SHAPEC_{word}", ((name, n, n),)) for n, word in enumerate(("TRUE", "FALSE"))
    )
    return Truth(true, false, certain=False)


def _dims(low: int, high: int) -> Layout:
    def split(value: Int) -> list[c.Expr]:
        return [integers.as_dim(value)]

    part = Part("", "shapec_dim", "SHAPEC_DIM_UNKNOWN")
    return Layout([part], split, lambda codes: integers.dim(local(codes[0]), low, high))


def _integers(low: int, high: int, enum: Enum | None, *, certain: bool) -> Layout:
    ctype = names.type_name(enum) if enum else integers.type_for(low, high)
    blank = integers.member(enum, low).code if enum else _BLANKS[ctype]
    raw = (low, high) if certain or enum else (min(low, 0), max(high, 0))

    def split(value: Int) -> list[c.Expr]:
        # Any other type could make a ternary's result the wrong one.
        if enum or value.ctype == LITERAL or ctype == WIDE or (ctype, value.ctype) in _SAFE:
            return [integers.converted(value, ctype)]
        return [value.code if value.ctype == ctype else integers.cast(value, ctype)]

    def join(codes: Sequence[c.Expr]) -> Int:
        return Int(codes[0], ctype, low, high, raw, enum=enum)

    return Layout([Part("", ctype, blank)], split, join)


def _reals(single: bool) -> Layout:
    ctype = "float" if single else "double"

    def split(value: Real) -> list[c.Expr]:
        return [value.code if single else float_arithmetic.widened(value).code]

    return Layout([Part("", ctype, c.number(0))], split, lambda codes: Real(codes[0], ctype))


def _texts(longest: int) -> Layout:
    def split(value: Str) -> list[c.Expr]:
        return [c.Cast("const void *", value.data), integers.converted(value.size, "size_t")]

    def join(codes: Sequence[c.Expr]) -> Str:
        return Str(codes[0], "void", integers.exact(codes[1], "size_t", 0, longest))

    data = Part("", "const void *", c.Literal('""'))
    return Layout([data, Part("_size", "size_t", c.Literal("0u"))], split, join)


def _pointers(type: Struct | Union) -> Layout:
    def split(value: Ref) -> list[c.Expr]:
        return [value.location]

    part = Part("", f"const {names.type_name(type)} *", "NULL")
    return Layout([part], split, lambda codes: Ref(type, local(c.deref(codes[0]))))


def _is_tame(value: Operand) -> bool:
    """Whether `value` is in range, or 0, even where it is unknown."""
    if isinstance(value, Int):
        return value.raw[0] >= min(value.low, 0) and value.raw[1] <= max(value.high, 0)
    return isinstance(value, Real)


def _with_flag(layout: Layout) -> Layout:
    def split(value: Operand) -> list[c.Expr]:
        if value.known is FALSE:
            return [*[part.blank for part in layout.parts], FALSE]
        codes = layout.split(value)
        if value.known is not TRUE and not _is_tame(value):
            parts = zip(codes, layout.parts, strict=True)
            codes = [c.Ternary(value.known, code, part.blank) for code, part in parts]
        return [*codes, value.known]

    def join(codes: Sequence[c.Expr]) -> Operand:
        return only_if(flag(codes[-1]), layout.join(codes))

    return Layout([*layout.parts, Part("_known", "bool", FALSE)], split, join)


def _rows(columns: list[Layout]) -> Layout:
    def split(value: Row) -> list[c.Expr]:
        return [
            x for layout, part in zip(columns, value.parts, strict=True) for x in layout.split(part)
        ]

    def join(codes: Sequence[c.Expr]) -> Row:
        rest = iter(codes)
        return Row(tuple(layout.join([next(rest) for _ in layout.parts]) for layout in columns))

    return Layout([part for layout in columns for part in layout.parts], split, join)


# ---- Filling a layout ----------------------------------------------------------------------------


def as_truth(value: Operand) -> Truth:
    assert isinstance(value, Truth)
    return value


def current(body: Builder, value: Operand) -> Operand:
    """`value`, simplified by what the current scope knows."""
    if isinstance(value, Int):
        return integers.refined(body, value)
    if isinstance(value, Truth):
        true, false = body.simplify(value.true), body.simplify(value.false)
        return Truth(true, false, value.certain or TRUE in (true, false), value.decided)
    return value if value.known is TRUE else value._replace(known=body.simplify(value.known))


def settle(body: Builder, value: Operand, hint: str) -> Operand:
    """`value` in locals, so that using it twice neither repeats work nor reads badly."""
    value = current(body, value)
    if isinstance(value, Int) and value.ctype == LITERAL and value.known in (TRUE, FALSE):
        return value
    if isinstance(value, Int) and (value.known is TRUE or value.sentinel):
        return integers.named(body, value, hint)
    if isinstance(value, Ref) and value.may_be_packed and value.known is TRUE:
        return value
    if isinstance(value, Truth) and (TRUE in (value.true, value.false) or value == UNDECIDED):
        return value
    if isinstance(value, Str) and c.is_access(value.data) and c.is_access(value.size.code):
        return value
    layout = layout_of([value])
    kept = _constants(body, layout, hint, layout.split(value))
    return _remembering(body, kept, [(body.child(), value)])


def _remembering(
    body: Builder, merged: Operand, arrivals: Sequence[tuple[Scope, Operand]]
) -> Operand:
    """Where only one branch can set a flag, testing the flag tells all that the branch knew."""

    def implied(outcome: Callable[[Operand], Cond]) -> c.Known:
        sources = [(scope, outcome(x)) for scope, x in arrivals if outcome(x) is not FALSE]
        if len(sources) != 1:
            return c.NOTHING
        (scope, cond), facts = sources[0], Facts(sources[0][0].facts)
        facts.assume(cond)
        return facts.beyond(body.scope.facts, scope.names)

    if isinstance(merged, Truth) and isinstance(merged.true, c.Atom):
        true, false = implied(lambda x: as_truth(x).true), implied(lambda x: as_truth(x).false)
        if merged.certain:
            return truth(merged.true._replace(implies=(true, false)))
        assert isinstance(merged.false, c.Atom)
        return Truth(
            merged.true._replace(implies=(true, c.NOTHING)),
            merged.false._replace(implies=(false, c.NOTHING)),
            certain=False,
        )
    if isinstance(merged.known, c.Atom):
        return merged._replace(
            known=merged.known._replace(implies=(implied(lambda x: x.known), c.NOTHING))
        )
    return merged


def _constants(body: Builder, layout: Layout, hint: str, codes: list[c.Expr]) -> Operand:
    parts = zip(layout.parts, codes, strict=True)
    return layout.join([body.constant(p.ctype, hint + p.suffix, code) for p, code in parts])


def gather(
    body: Builder, arrivals: Sequence[tuple[Scope, Operand]], home: Scope, hint: str
) -> Operand:
    """Declares variables in `home`, and ends each scope by storing its value there."""
    layout = layout_of([value for _, value in arrivals])
    places = [body.variable(p.ctype, hint + p.suffix, p.blank, home) for p in layout.parts]
    for scope, value in arrivals:
        with body.inside(scope):
            for place, part, code in zip(places, layout.parts, layout.split(value), strict=True):
                if code != part.blank:
                    body.assign(place, code)
    return layout.join(places)


def escaping(body: Builder, type: ExprType, work: Callable[[], T]) -> T:
    """Does work whose result leaves the current scope, and may point into what the work made."""
    if not isinstance(type, (Struct, Union, Text, TupleOf)):
        return work()
    return lasting(body, lambda: _aligned(body, work()))


def _aligned(body: Builder, value: T) -> T:
    """A copy of a struct that may be packed in another, so that a pointer to it can be kept."""
    if not isinstance(value, Ref) or not value.may_be_packed:
        return value
    copy, original = body.temporary(names.type_name(value.type), "copy", value.type), value.place
    body.when(value.known, lambda: move(body, copy, original.code))
    return value._replace(place=local(copy), may_be_packed=False)


def move(body: Builder, to: c.Expr, original: c.Expr) -> None:
    """Assigns a struct that may be packed, or have a const member."""
    body.do("shapec_move_", c.address(to), c.address(original), c.Unary("sizeof", to))


def lasting(body: Builder, work: Callable[[], T]) -> T:
    """Does work whose temporaries must last until the function returns."""
    before, body.escapes = body.escapes, True
    try:
        return work()
    finally:
        body.escapes = before


def choose(
    body: Builder, arms: Sequence[tuple[Cond, Callable[[], Operand]]], type: ExprType, hint: str
) -> Operand:
    """The value of the first arm whose condition holds. The last one's is TRUE."""
    taken: list[tuple[Cond, Scope, Operand]] = []
    rest = body.child(inline=True)
    for given, work in arms:
        with body.inside(rest):
            cond = body.simplify(given)
        if cond is TRUE and not taken:
            return work()
        if cond is not FALSE:
            scope = Scope(rest)
            scope.facts.assume(cond)
            with body.inside(scope):
                taken.append((cond, scope, current(body, escaping(body, type, work))))
        if cond is TRUE:
            break
        rest.facts.assume(cond, holds=False)
    return merge(body, taken, type, hint)


def merge(
    body: Builder, taken: Sequence[tuple[Cond, Scope, Operand]], type: ExprType, hint: str
) -> Operand:
    """Joins branches that are already written."""
    arrivals = [(scope, value) for _, scope, value in taken if not scope.dead]
    if len(taken) <= 3 and not any(scope.statements or scope.dead for _, scope, _ in taken):
        layout = layout_of([value for _, value in arrivals])
        codes = layout.split(taken[-1][2])
        for cond, _, value in reversed(taken[:-1]):
            codes = list(map(partial(_ternary, cond), layout.split(value), codes))
        value = _constants(body, layout, hint, codes)
    else:
        value = gather(body, arrivals, body.scope, hint) if arrivals else unknown(type)
        body.branch([(cond, scope) for cond, scope, _ in taken])
    return _remembering(body, value, arrivals)


def _ternary(cond: Cond, then: c.Expr, otherwise: c.Expr) -> c.Expr:
    if isinstance(then, Cond) and isinstance(otherwise, Cond):
        if otherwise in (TRUE, FALSE):
            return both(cond, then) if otherwise == FALSE else either(negate(cond), then)
        if then in (TRUE, FALSE):
            return either(cond, otherwise) if then == TRUE else both(negate(cond), otherwise)
    return then if then == otherwise else c.Ternary(cond, then, otherwise)


def where(
    body: Builder,
    cond: Cond,
    then: Callable[[], V],
    otherwise: Callable[[], V],
    type: ExprType,
    hint: str,
) -> V:
    """The value of `then` where `cond` holds, and elsewhere that of `otherwise`."""
    return cast(V, choose(body, [(cond, then), (TRUE, otherwise)], type, hint))


def if_known(body: Builder, known: Cond, work: Callable[[], V], type: ExprType, hint: str) -> V:
    return cast(V, choose(body, [(known, work), (TRUE, partial(unknown, type))], type, hint))
