"""What the message of a failed rule shows, in generated C and in the evaluator alike.

It has the whole rule, the places of the elements that broke it, and the operands of the part that
did. Those are chosen here from the model alone, so they do not depend on what C has at hand.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeGuard

from shapec.model import exprs as e
from shapec.model.exprs import Expr, ListOf, Variable
from shapec.model.record import Record
from shapec.model.types import (
    BOOL,
    U64,
    Bool,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Struct,
    Text,
    is_flags,
)

MAX_OPERANDS = 6  # with the places
LONGEST_TEXT = 1000  # characters of a rule or a label
QUOTE_ROOM = 48  # bytes that the texts among the operands share
MAX_PLACES = 3
_MOST_MERGED = 4  # operands of an `and` that is checked as one condition


class Element(Record):
    """The place `label[key]`. A label that starts with a dot continues the place before it."""

    label: str
    key: Expr
    variable: Variable | None = None  # that holds the element


class All(Record):
    parts: tuple[Expr, ...]


class Guarded(Record):
    """An `or`: `last` matters only where no guard holds."""

    guards: tuple[Expr, ...]
    last: Expr


class Each(Record):
    """Every element of `items` must be true."""

    items: e.Comprehension
    places: tuple[Element, ...]


class Distinct(Record):
    """A `unique`, which blames the first element that equals an earlier one."""

    items: Expr
    places: tuple[Element, ...]
    position: Variable
    item: Variable


class Alike(Record):
    """An `==` of lists, which blames their lengths, or else the first pair that differs."""

    sides: tuple[Expr, Expr]
    places: tuple[Element, ...]
    position: Variable
    items: tuple[Variable, ...]
    lengths: tuple[Variable, ...]


def split(
    expr: Expr, outer: tuple[Element, ...] = ()
) -> All | Guarded | Each | Distinct | Alike | e.Switch | None:
    """A condition as parts, one of which is to blame if it is false. None for a single test."""
    match expr:
        case e.Logic(op="and", operands=parts) | e.Reduce(op="all", items=e.Items(elements=parts)):
            is_short = _is_simple(expr) and len({x.text for x in _mentioned(expr)}) <= _MOST_MERGED
            return None if is_short else All(parts)
        case e.Logic(op="or", operands=parts):
            return Guarded(parts[:-1], parts[-1])
        case e.Switch():
            return expr
        case e.Reduce(op="all", items=items):
            return _each(items, outer, wanted=True)
        case e.Unary(op="not", operand=e.Reduce(op="any", items=items)):
            return None if isinstance(items, e.Items) else _each(items, outer, wanted=False)
        case e.Unique(items=items):
            at = Variable("", U64)
            return Distinct(items, _within(outer, items, None, at), at, _element("item", items))
        case e.Compare(op="==", left=left, right=right) if isinstance(left.type, ListOf):
            return None if _may_both_be_absent(expr) else _alike((left, right), outer)
    return None


def _may_both_be_absent(test: e.Compare) -> bool:
    """Two absent fields are equal, and neither is then read."""
    return all(isinstance(x, e.Get) and x.field.optional for x in (test.left, test.right))


def _element(name: str, items: Expr) -> Variable:
    assert isinstance(items.type, ListOf)
    return Variable(name, items.type.element)


def _alike(sides: tuple[Expr, Expr], places: tuple[Element, ...]) -> Alike:
    at = Variable("", U64)
    for side in [x for x in sides if not isinstance(x, (e.Items, e.Const))] or sides[:1]:
        places = _within(places, side, None, at)
    items = tuple(map(_element, ("left", "right"), sides))
    return Alike(sides, places, at, items, tuple(Variable(f"len({x.text})", U64) for x in sides))


def _within(
    outer: tuple[Element, ...], source: Expr, target: e.Target | None, position: Variable
) -> tuple[Element, ...]:
    """`outer`, and then the places of the element of `source` at `position`."""
    places = list(outer)
    for label, keys, variable in _sources(source, target):
        head, dot, rest = label.partition(".")
        within = places[-1].variable if places else None
        shown = dot + rest if dot and within and within.name == head else label
        places.append(Element(shown, _index(keys, e.named(position)), variable))
    return tuple(places)


def has_parts(expr: Expr) -> bool:
    """Whether less than all of `expr` is blamed."""
    parts = split(expr)
    return has_parts(parts.last) if isinstance(parts, Guarded) else parts is not None


def _each(items: Expr, outer: tuple[Element, ...], *, wanted: bool) -> Each:
    """Numbers each clause's elements, so that a failure can say which it was."""
    if not isinstance(items, e.Comprehension):
        item = Variable("", BOOL)
        items = e.Comprehension(items.type, items.text, e.named(item), (e.Clause(item, items, ()),))
    clauses, places = [], outer
    for target, source, conditions in ((x.target, x.source, x.conditions) for x in items.clauses):
        assert isinstance(source.type, ListOf)
        counter = Variable("", U64)
        places = _within(places, source, target, counter)
        pairs = ListOf(e.TupleOf((U64, source.type.element)))
        clauses.append(
            e.Clause((counter, target), e.Enumerate(pairs, source.text, source), conditions)
        )
    element = items.element if wanted else e.Unary(BOOL, items.text, "not", items.element)
    return Each(items._replace(element=element, clauses=tuple(clauses)), places)


def _index(keys: Expr | None, position: Expr) -> Expr:
    if keys is None:
        return position
    assert isinstance(keys.type, ListOf)
    return e.Index(keys.type.element, f"{keys.text}[]", keys, position)


def _sources(
    items: Expr, target: e.Target | None, name: str = ""
) -> Iterator[tuple[str, Expr | None, Variable | None]]:
    """The lists that `items` reads. Each has its keys in order, or None if they count from 0."""
    variable = target if isinstance(target, Variable) else None
    match items:
        case e.Name(target=e.Let(value=value)):
            yield from _sources(value, target, name or items.text)
        case e.Get() | e.Name():
            yield items.text, None, variable
        case e.Keys(base=base):
            yield base.text, items, None
        case e.BytesOf(base=base):
            yield base.text, None, None
        case e.Zip(lists=lists):
            targets = target if isinstance(target, tuple) else [None] * len(lists)
            for inner, part in zip(lists, targets, strict=True):
                yield from _sources(inner, part)
        case e.Enumerate(items=inner):
            yield from _sources(inner, target[1] if isinstance(target, tuple) else None)
        case e.Slice(base=base):
            zero, one, length = e.natural(0), e.natural(1), e.length(base)
            for label, keys, held in _sources(base, target):
                whole = keys or e.Range(ListOf(U64), f"range({length.text})", zero, length, one)
                yield label, items._replace(type=whole.type, base=whole), held
        case e.Comprehension(clauses=(e.Clause(source=source, conditions=()),)):
            is_values = isinstance(items.element, e.Lookup)
            yield from [
                (x, keys, variable if is_values else None) for x, keys, _ in _sources(source, None)
            ]
        case e.Range():
            pass
        case _:
            is_closed = isinstance(items, (e.Items, e.Comprehension))
            yield name or (items.text if is_closed else f"({items.text})"), None, variable


def report(
    expr: Expr | None, variables: Iterable[Variable], places: tuple[Element, ...]
) -> tuple[list[Element], list[Expr]]:
    """The places and operands to show when the test `expr` is false. None of them can fail.

    With no `expr`, the variables say it all.
    """
    named = [e.named(x) for x in variables if x.name]
    mentions = list(_of_false(expr)) if expr else []
    found = {(x.label, x.key.text): x for x in places}
    for x in mentions if named else ():
        if (
            isinstance(x, (e.Index, e.Lookup))
            and e.is_stored(x.base)
            and not isinstance(x.key, e.Const)
        ):
            found.setdefault((x.base.text, x.key.text), Element(x.base.text, x.key))
    places = tuple(found.values())[:MAX_PLACES]
    room, operands = MAX_OPERANDS - len(places), _shown(mentions)
    if not named:
        return list(places), operands[:room]
    loop = [x for x in _shown(named) if all(x.text != other.text for other in operands[:room])]
    return list(places), [*operands[: max(room - len(loop), 2)], *loop][:room]


def _of_false(expr: Expr) -> Iterator[Expr]:
    """An `or` that is false has worked out its last operand too, which is the one that matters."""
    if isinstance(expr, e.Logic) and expr.op == "or":
        for guard in expr.operands[:-1]:
            yield from _mentioned(guard, is_sure=guard is expr.operands[0])
        yield from _of_false(expr.operands[-1])
    else:
        yield from _mentioned(expr)


def inputs(expr: Expr) -> list[Expr]:
    """The operands to show when a rule cannot be decided."""
    return _shown(_mentioned(expr, is_sure=False))[:MAX_OPERANDS]


def says_value(label: str) -> bool:
    """Whether an operand is a literal, whose value there is no need to repeat."""
    if label[0].isalpha():
        return label.lower() in ("true", "false", "unknown")
    is_number = label.lstrip("-")[:1] in "0123456789." and " " not in label
    return is_number or label[-1] == label[0] in "\"'"


def is_scalar(type: e.ExprType) -> TypeGuard[Integer | Dim | Float | Bool | Enum | Text]:
    return isinstance(type, (Integer, Dim, Float, Bool, Enum, Text))


def _shown(mentions: Iterable[Expr]) -> list[Expr]:
    found: dict[str, Expr] = {}
    for x in mentions:
        if is_scalar(x.type) and x.text and not says_value(x.text):
            found.setdefault(x.text, x)
    return list(found.values())


def _is_read(expr: Expr) -> bool:
    """Whether `expr` only reads something that is always there."""
    match expr:
        case e.Const() | e.Self() | e.Name(target=Variable()) | e.Has(base=None):
            return True
        case e.Name(target=Field(optional=optional)):
            return not optional
        case e.Get(base=base, field=field):
            return isinstance(base.type, Struct) and not field.optional and _is_read(base)
        case e.Name(target=e.Let(value=x)) | e.Kind(base=x) | e.Has(base=x) if x:
            return _is_read(x)
        case e.Index(
            base=e.Get(field=field) | e.Name(target=Field() as field), key=e.Const(value=at)
        ):
            size = field.length.size.value if field.length.size else 0
            return at is not None and -size <= at < size and _is_read(expr.base)
        case e.Unary(op="len" | "f64", operand=x):
            return _is_read(x)
    return False


def _is_simple(expr: Expr) -> bool:
    """Whether `expr` only compares scalars that are always there."""
    match expr:
        case e.Compare(left=left, right=right):
            return is_scalar(left.type) and _is_read(left) and _is_read(right)
        case e.Unary(op="not" | "known", operand=operand):
            return _is_simple(operand)
        case e.Logic(operands=parts):
            return all(map(_is_simple, parts))
    return _is_read(expr)


def _mentioned(expr: Expr, *, is_sure: bool = True, is_side: bool = False) -> Iterator[Expr]:
    """The sides of comparisons, and the names, fields and elements within an expression.

    `is_sure` says that `expr` has been worked out. Otherwise only what cannot fail is given.
    """
    if isinstance(expr, e.Const):
        return
    is_leaf = isinstance(expr, (e.Name, e.Get, e.Kind)) or (
        isinstance(expr, e.Unary) and expr.op == "len"
    )
    is_wanted = (
        is_leaf or (is_side and not is_flags(expr.type)) or isinstance(expr, (e.Index, e.Lookup))
    )
    if is_wanted and (is_sure or _is_read(expr)):
        yield expr
    sure: Iterable[Expr | None] = ()
    unsure: Iterable[Expr] = ()
    match expr:
        case e.Get(base=e.Self()) | e.Name():
            return
        case e.Compare(left=left, right=right):
            is_sure &= not _may_both_be_absent(expr)
            a, b = (list(_mentioned(x, is_sure=is_sure, is_side=True)) for x in (left, right))
            yield from [*a[:1], *b[:1], *a[1:], *b[1:]]
        case e.Contains(item=item):
            yield from _mentioned(item, is_sure=is_sure, is_side=True)
        case e.Get(base=e.Index() | e.Lookup() | e.Get() as x):
            yield from [y for y in _mentioned(x, is_sure=is_sure) if not is_scalar(y.type)]
        case e.Unary(operand=x) | e.Index(key=x) | e.Lookup(key=x) if not is_leaf:
            sure = [x]
        case e.Binary(left=left, right=right) | e.Search(base=left, sought=right):
            sure = [left, right]
        case e.Choice(condition=x) | e.Switch(subject=x):
            sure, unsure = [x], e.branches(expr)
        case e.Logic(operands=parts) | e.Reduce(items=e.Items(elements=parts)):
            is_lazy = expr.op not in ("sum", "min", "max")
            sure, unsure = (parts[:1], parts[1:]) if is_lazy else (parts, ())
        case e.Call(args=args):
            sure = [x for x in args if not isinstance(x, e.Maybe)]
    for x in filter(None, sure):
        yield from _mentioned(x, is_sure=is_sure)
    for x in unsure:
        yield from _mentioned(x, is_sure=False)
