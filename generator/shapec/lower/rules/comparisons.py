"""`==` on values of any type, and `in`, which rests on it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shapec.lower import names
from shapec.lower.rules import branches, float_arithmetic, integers, places, sequences
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import both, either, flag, guarded, negate
from shapec.lower.rules.integers import converted, holds
from shapec.lower.rules.loops import Flag, leave_if, search
from shapec.lower.rules.operands import (
    Int,
    Operand,
    Real,
    Ref,
    Row,
    Seq,
    Site,
    Str,
    Table,
    Truth,
    truth,
)
from shapec.lower.rules.passes import define
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model.types import BOOL, VOID, Compound, Dim, Field, Float, Union


def same_text(body: Builder, a: Str, b: Str) -> Cond:
    """Of texts that are known."""
    if holds(body, a.size, "==", b.size) is FALSE:
        return FALSE
    if not (a.size.high and b.size.high):
        return holds(body, a.size, "==", b.size)
    sizes = converted(a.size, "size_t"), converted(b.size, "size_t")
    return flag(c.call("shapec_text_equal_", a.data, sizes[0], b.data, sizes[1]))


def _is_exact(type: Compound) -> bool:
    """Whether `==` is T_equal: no float or dim lies anywhere within the type."""
    seen, pending = {type}, [type]
    while pending:
        for field in pending.pop().fields.values():
            inner = field.item.type
            if isinstance(inner, (Float, Dim)):
                return False
            if isinstance(inner, Compound) and inner not in seen:
                seen.add(inner)
                pending.append(inner)
    return True


def equal(body: Builder, a: Operand, b: Operand) -> Truth:
    known = body.simplify(both(a.known, b.known))
    match a, b:
        case Int(), Int():
            return integers.compare(body, a, "==", b)
        case Real(), Real():
            return float_arithmetic.compare(a, "==", b)
        case Truth(), Truth():
            same = either(both(a.true, b.true), both(a.false, b.false))
            return truth(same, known)
        case Str(), Str():
            return truth(same_text(body, a, b), known)
        case Ref(), Ref() if _is_exact(a.type):
            return truth(flag(c.call(names.method(a.type, "equal"), a.address, b.address)), known)
    return branches.if_known(body, known, partial(_compound, body, a, b), BOOL, "same")


def _compound(body: Builder, a: Operand, b: Operand) -> Truth:
    match a, b:
        case Ref(), Ref():
            call = c.call(_helper(body, a.type), a.address, b.address)
            return branches.three_valued(body.constant("shapec_truth", "same", call))
        case Table(), Table():
            keys = _lists(body, places.keys(body, a), places.keys(body, b))
            values = places.values(body, a), places.values(body, b)
            return _if_alike(body, keys.true, partial(_lists, body, *values))
    assert isinstance(a, Seq)
    assert isinstance(b, Seq)
    return _lists(body, a, b)


def _lists(body: Builder, a: Seq, b: Seq) -> Truth:
    """Of lists that are measured and known."""
    as_long = holds(body, sequences.size_of(a), "==", sequences.size_of(b))
    return _if_alike(body, as_long, partial(pairwise, body, a, b))


def pairwise(
    body: Builder, a: Seq, b: Seq, refuse: Callable[[Int, Row], None] | None = None
) -> Truth:
    """Of lists of one length. `refuse` ends the function, given the first pair that differs."""

    def differs(site: Site) -> Truth:
        row = site.read()
        assert isinstance(row, Row)
        found = equal(body, *row.parts).negated()
        return (
            leave_if(body, found, partial(refuse, sequences.position(site), row))
            if refuse
            else found
        )

    return search(body, sequences.zipped(body, [a, b], BOOL), differs, "differ").negated()


def optional(body: Builder, a: Ref, a_field: Field, b: Ref, b_field: Field) -> Truth:
    """Of two optional fields, in structs that are known."""
    has_a, has_b = places.has(a, a_field), places.has(b, b_field)

    def present() -> Truth:
        return equal(body, places.field_of(body, a, a_field), places.field_of(body, b, b_field))

    return _if_alike(body, both(has_a, has_b), present, both(negate(has_a), negate(has_b)))


def _if_alike(
    body: Builder, alike: Cond, work: Callable[[], Truth], otherwise: Cond = FALSE
) -> Truth:
    return branches.where(body, alike, work, partial(truth, otherwise), BOOL, "same")


def _helper(outer: Builder, type: Compound) -> str:
    name = f"{outer.stem}_same_{names.stem(type)}_"
    if type not in outer.helpers:
        outer.helpers[type] = None
        statements = _compare_parts(
            Builder(outer.schema, ("a", "b"), outer.stem, outer.helpers), type
        )
        params = {side: f"const {names.type_name(type)} *{side}" for side in "ab"}
        helper = outer.helpers[type] = define("shapec_truth", name, params, statements)
        helper.doc = [
            "`==` as rules have it: floats by IEEE, and undecided beside an unknown extent."
        ]
    return name


def _compare_parts(body: Builder, type: Compound) -> list[c.Statement]:
    a, b = (places.pointed_to(type, side, side) for side in "ab")
    undecided = Flag(body, body.placeholder(), "undecided")

    def require(outcome: Truth) -> None:
        body.leave_if(outcome.false, c.Return("SHAPEC_FALSE"))
        if not outcome.certain:
            body.when(negate(outcome.true), undecided.set)

    def compare(field: Field) -> None:
        if field.optional:
            require(optional(body, a, field, b, field))
        elif field.item.type is not VOID:
            require(equal(body, places.field_of(body, a, field), places.field_of(body, b, field)))

    if isinstance(type, Union):
        require(equal(body, places.kind(a), places.kind(b)))
    for field in type.fields.values():
        held = places.holds_variant(body, a, field) if isinstance(type, Union) else TRUE
        body.when(held, partial(compare, field))
    verdict = guarded(undecided.is_set, "SHAPEC_UNDECIDED", "SHAPEC_TRUE")
    body.leave(c.Return(verdict))
    return body.statements()


def contains(body: Builder, item: Operand, seq: Seq) -> Truth:
    return search(body, seq, lambda site: equal(body, item, site.read()), "found")
