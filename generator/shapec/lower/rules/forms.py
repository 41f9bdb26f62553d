"""One C variable, or a few, for values that come from several places: branches, or a list."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from shapec.lower import literals, names
from shapec.lower.rules import floats, integers
from shapec.lower.rules.body import Body, Scope
from shapec.lower.rules.conds import FALSE, TRUE, Atom, Cond, flag, negate, operand, spell
from shapec.lower.rules.values import (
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
    only_if,
    truth,
)
from shapec.model.exprs import ExprType, TupleOf
from shapec.model.types import BOOL, Enum, Float, Struct, Text, Union

T = TypeVar("T")

_BLANKS = {"uint64_t": "0u", "int64_t": "0", WIDE: "shapec_wide_u64(0)"}


_SAFE = (("uint64_t", "uint32_t"), ("uint64_t", "size_t"))


class Part(NamedTuple):
    suffix: str
    ctype: str
    blank: str  # what it holds for an unknown value


class Form(NamedTuple):
    parts: list[Part]
    split: Callable[[Operand], list[str]]  # a value's text for each part
    join: Callable[[Sequence[str]], Operand]


def unknown(type: ExprType) -> Operand:
    """The value of `type` that is never known."""
    match type:
        case Float():
            return floats.literal(0.0, type, FALSE)
        case Text():
            return Str('""', "char", integers.literal(0), FALSE)
        case Enum():
            return integers.member(type, next(iter(type.members.values())).value)._replace(
                known=FALSE
            )
        case Struct() | Union():
            return Ref(type, f"((const {names.type_name(type)} *)NULL)", pointer=True, known=FALSE)
        case TupleOf():
            return Row(tuple(map(unknown, type.parts)), FALSE)
    return UNDECIDED if type is BOOL else integers.literal(0, FALSE)


def form_of(values: Sequence[Operand]) -> Form:
    """What can hold any of `values`, which are of one type."""
    first = values[0]
    if isinstance(first, Truth):
        return _truths(all(isinstance(value, Truth) and value.certain for value in values))
    if isinstance(first, Row):
        rows = [value.parts for value in values if isinstance(value, Row)]
        return _rows([form_of(column) for column in zip(*rows, strict=True)])

    certain = all(value.known is TRUE for value in values)
    possible = [value for value in values if value.known is not FALSE] or [first]
    if isinstance(first, Int):
        numbers = [value for value in possible if isinstance(value, Int)]
        low, high = min(x.low for x in numbers), max(x.high for x in numbers)
        if not certain and not first.enum and low >= 0 and high <= I64_MAX:
            return _dims(low, high)
        form = _integers(low, high, first.enum, certain=certain)
    elif isinstance(first, Real):
        form = _reals(all(isinstance(x, Real) and x.ctype == "float" for x in possible))
    elif isinstance(first, Str):
        form = _texts(max(x.size.high for x in possible if isinstance(x, Str)))
    else:
        assert isinstance(first, Ref)
        form = _pointers(first.type)
    return form if certain else _with_flag(form)


def _truths(certain: bool) -> Form:
    def split(value: Operand) -> list[str]:
        assert isinstance(value, Truth)
        if certain:
            return [spell(value.true)]
        if value.true is TRUE or value.false is TRUE or value == UNDECIDED:
            name = "TRUE" if value.true is TRUE else "FALSE" if value.false is TRUE else "UNDECIDED"
            return ["SHAPEC_" + name]
        return [f"shapec_truth_of({spell(value.true)}, {spell(value.false)})"]

    if certain:
        return Form([Part("", "bool", "false")], split, lambda texts: truth(flag(texts[0])))
    part = Part("", "shapec_truth", "SHAPEC_UNDECIDED")
    return Form([part], split, lambda texts: three_valued(texts[0]))


def three_valued(name: str) -> Truth:
    """The truth that a shapec_truth variable holds."""
    true, false = (
        Atom(f"{name} == SHAPEC_{word}", f"{name} != SHAPEC_{word}", proves=((name, n, n),))
        for n, word in enumerate(("TRUE", "FALSE"))
    )
    return Truth(true, false, certain=False)


def _dims(low: int, high: int) -> Form:
    def split(value: Operand) -> list[str]:
        assert isinstance(value, Int)
        return [integers.dim_text(value)]

    part = Part("", "shapec_dim", "SHAPEC_DIM_UNKNOWN")
    return Form([part], split, lambda texts: integers.dim(texts[0], low, high))


def _integers(low: int, high: int, enum: Enum | None, *, certain: bool) -> Form:
    ctype = names.type_name(enum) if enum else integers.type_for(low, high)
    blank = literals.scalar(enum, low) if enum else _BLANKS[ctype]
    raw = (low, high) if certain or enum else (min(low, 0), max(high, 0))

    def split(value: Operand) -> list[str]:
        assert isinstance(value, Int)
        # Any other type could make a ternary's result the wrong one.
        if enum or value.ctype == LITERAL or ctype == WIDE or (ctype, value.ctype) in _SAFE:
            return [integers.converted(value, ctype)]
        return [value.text if value.ctype == ctype else integers.cast(value, ctype)]

    def join(texts: Sequence[str]) -> Int:
        return Int(texts[0], ctype, low, high, raw, enum=enum)

    return Form([Part("", ctype, blank)], split, join)


def _reals(single: bool) -> Form:
    ctype = "float" if single else "double"

    def split(value: Operand) -> list[str]:
        assert isinstance(value, Real)
        return [value.text if single else floats.widened(value).text]

    return Form([Part("", ctype, "0")], split, lambda texts: Real(texts[0], ctype))


def _texts(longest: int) -> Form:
    def split(value: Operand) -> list[str]:
        assert isinstance(value, Str)
        return [f"(const void *){value.data}", integers.converted(value.size, "size_t")]

    def join(texts: Sequence[str]) -> Str:
        return Str(texts[0], "void", integers.exact(texts[1], "size_t", 0, longest))

    return Form([Part("", "const void *", '""'), Part("_size", "size_t", "0u")], split, join)


def _pointers(type: Struct | Union) -> Form:
    def split(value: Operand) -> list[str]:
        assert isinstance(value, Ref)
        return [value.address]

    part = Part("", f"const {names.type_name(type)} *", "NULL")
    return Form([part], split, lambda texts: Ref(type, texts[0], pointer=True))


def _is_tame(value: Operand) -> bool:
    """Whether `value` is in range, or 0, even where it is unknown."""
    if isinstance(value, Int):
        return value.raw[0] >= min(value.low, 0) and value.raw[1] <= max(value.high, 0)
    return isinstance(value, Real)


def _with_flag(form: Form) -> Form:
    def split(value: Operand) -> list[str]:
        if value.known is FALSE:
            return [*[part.blank for part in form.parts], "false"]
        texts = form.split(value)
        if value.known is not TRUE and not _is_tame(value):
            guard = operand(value.known)
            texts = [f"{guard} ? {x} : {p.blank}" for x, p in zip(texts, form.parts, strict=True)]
        return [*texts, spell(value.known)]

    def join(texts: Sequence[str]) -> Operand:
        return only_if(flag(texts[-1]), form.join(texts))

    return Form([*form.parts, Part("_known", "bool", "false")], split, join)


def _rows(columns: list[Form]) -> Form:
    def split(value: Operand) -> list[str]:
        assert isinstance(value, Row)
        return [
            x for form, part in zip(columns, value.parts, strict=True) for x in form.split(part)
        ]

    def join(texts: Sequence[str]) -> Row:
        rest = iter(texts)
        return Row(tuple(form.join([next(rest) for _ in form.parts]) for form in columns))

    return Form([part for form in columns for part in form.parts], split, join)


# ---- Filling a form ------------------------------------------------------------------------------


def as_truth(value: Operand) -> Truth:
    assert isinstance(value, Truth)
    return value


def current(body: Body, value: Operand) -> Operand:
    """`value`, simplified by what the current scope knows."""
    if isinstance(value, Int):
        return integers.refined(body, value)
    if isinstance(value, Truth):
        true, false = body.simplify(value.true), body.simplify(value.false)
        return Truth(true, false, value.certain or TRUE in (true, false), value.decided)
    return value if value.known is TRUE else value._replace(known=body.simplify(value.known))


def settle(body: Body, value: Operand, hint: str) -> Operand:
    """`value` in locals, so that using it twice neither repeats work nor reads badly."""
    value = current(body, value)
    if isinstance(value, Int) and value.ctype == LITERAL and value.known in (TRUE, FALSE):
        return value
    if isinstance(value, Int) and (value.known is TRUE or value.sentinel):
        return integers.named(body, value, hint)
    if isinstance(value, Truth) and (TRUE in (value.true, value.false) or value == UNDECIDED):
        return value
    return _constants(body, form_of([value]), hint, lambda form: form.split(value))


def _constants(body: Body, form: Form, hint: str, texts: Callable[[Form], list[str]]) -> Operand:
    parts = zip(form.parts, texts(form), strict=True)
    return form.join([body.constant(p.ctype, hint + p.suffix, text) for p, text in parts])


def gather(
    body: Body, arrivals: Sequence[tuple[Scope, Operand]], home: Scope, hint: str
) -> Operand:
    """Declares variables in `home`, and ends each scope by storing its value there."""
    form = form_of([value for _, value in arrivals])
    places = [body.variable(p.ctype, hint + p.suffix, p.blank, home) for p in form.parts]
    for scope, value in arrivals:
        with body.inside(scope):
            for place, part, text in zip(places, form.parts, form.split(value), strict=True):
                if text != part.blank:
                    body.assign(place, text)
    return form.join(places)


def escaping(body: Body, type: ExprType, work: Callable[[], T]) -> T:
    """Does work whose result leaves the current scope, and may point into what the work made."""
    before = body.escapes
    body.escapes = before or isinstance(type, (Struct, Union, Text, TupleOf))
    try:
        return work()
    finally:
        body.escapes = before


def choose(
    body: Body, arms: Sequence[tuple[Cond, Callable[[], Operand]]], type: ExprType, hint: str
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
    body: Body, taken: Sequence[tuple[Cond, Scope, Operand]], type: ExprType, hint: str
) -> Operand:
    """Joins branches that are already written."""
    arrivals = [(scope, value) for _, scope, value in taken if not scope.dead]
    if len(taken) <= 3 and not any(scope.statements or scope.dead for _, scope, _ in taken):

        def ternaries(form: Form) -> list[str]:
            texts = form.split(taken[-1][2])
            for cond, _, value in reversed(taken[:-1]):
                parts = zip(form.split(value), texts, strict=True)
                texts = [_ternary(cond, then, otherwise) for then, otherwise in parts]
            return texts

        return _constants(body, form_of([value for _, value in arrivals]), hint, ternaries)

    value = gather(body, arrivals, body.scope, hint) if arrivals else unknown(type)
    body.branch([(cond, scope) for cond, scope, _ in taken])
    return value


def _ternary(cond: Cond, then: str, otherwise: str) -> str:
    if (then, otherwise) in (("true", "false"), ("false", "true")):
        return spell(cond if then == "true" else negate(cond))
    then = f"({then})" if " ? " in then or " || " in then or " && " in then else then
    return then if then == otherwise else f"{operand(cond)} ? {then} : {otherwise}"


def if_known(
    body: Body, known: Cond, work: Callable[[], Operand], type: ExprType, hint: str
) -> Operand:
    return choose(body, [(known, work), (TRUE, lambda: unknown(type))], type, hint)
