"""`==` on values of any type, and the built-ins that rest on it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shapec.lower import names
from shapec.lower.cfunction import CFunction, unused
from shapec.lower.rules import floats, forms, integers, lists, places
from shapec.lower.rules.body import Body
from shapec.lower.rules.conds import FALSE, TRUE, Cond, both, either, flag, negate
from shapec.lower.rules.forms import as_truth
from shapec.lower.rules.integers import converted, holds
from shapec.lower.rules.statements import lines_of, sweep
from shapec.lower.rules.values import (
    Int,
    Operand,
    Real,
    Ref,
    Row,
    Seq,
    Str,
    Table,
    Truth,
    truth,
)
from shapec.lower.rules.walks import Flag, Site, measured, search
from shapec.model.types import BOOL, VOID, Compound, Dim, Enum, Field, Float, Integer, Text, Union

_SHORT = 8  # a list no longer than this is best compared pair by pair


def given(body: Body, cond: Cond, work: Callable[[], Truth], otherwise: Truth, hint: str) -> Truth:
    """The outcome of `work` where `cond` holds, and else `otherwise`."""
    return as_truth(forms.choose(body, [(cond, work), (TRUE, lambda: otherwise)], BOOL, hint))


def same_text(body: Body, a: Str, b: Str) -> Cond:
    """Of texts that are known."""
    if holds(body, a.size, "==", b.size) is FALSE:
        return FALSE
    if not (a.size.high and b.size.high):
        return holds(body, a.size, "==", b.size)
    sizes = converted(a.size, "size_t"), converted(b.size, "size_t")
    return flag(f"shapec_text_equal_({a.data}, {sizes[0]}, {b.data}, {sizes[1]})")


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


class Equality:
    """Compares values, and gathers the C functions that this needs, named from `stem`."""

    def __init__(self, stem: str) -> None:
        self.stem = stem
        self.helpers: dict[Compound, CFunction | None] = {}

    def of(self, body: Body, a: Operand, b: Operand) -> Truth:
        known = body.simplify(both(a.known, b.known))
        match a, b:
            case Int(), Int():
                return integers.compare(body, a, "==", b)
            case Real(), Real():
                return floats.compare(a, "==", b)
            case Truth(), Truth():
                same = either(both(a.true, b.true), both(a.false, b.false))
                return truth(same, known)
            case Str(), Str():
                return truth(same_text(body, a, b), known)
            case Ref(), Ref() if _is_exact(a.type):
                return truth(
                    flag(f"{names.method(a.type, 'equal')}({a.address}, {b.address})"), known
                )
        return as_truth(
            forms.if_known(body, known, partial(self._compound, body, a, b), BOOL, "same")
        )

    def _compound(self, body: Body, a: Operand, b: Operand) -> Truth:
        match a, b:
            case Ref(), Ref():
                call = f"{self._helper(body, a.type)}({a.address}, {b.address})"
                return forms.three_valued(body.constant("shapec_truth", "same", call))
            case Table(), Table():
                keys = self._lists(body, places.keys(body, a), places.keys(body, b))
                values = places.values(body, a), places.values(body, b)
                return given(
                    body, keys.true, lambda: self._lists(body, *values), truth(FALSE), "same"
                )
        assert isinstance(a, Seq)
        assert isinstance(b, Seq)
        return self._lists(body, a, b)

    def _lists(self, body: Body, a: Seq, b: Seq) -> Truth:
        """Of lists that are measured and known."""

        def differs(site: Site) -> Truth:
            row = site.read()
            assert isinstance(row, Row)
            return self.of(body, *row.parts).negated()

        def pairs() -> Truth:
            return search(body, lists.zipped(body, [a, b], BOOL), differs, "differ").negated()

        as_long = holds(body, lists.size_of(a), "==", lists.size_of(b))
        return given(body, as_long, pairs, truth(FALSE), "same")

    def optional(self, body: Body, a: Ref, a_field: Field, b: Ref, b_field: Field) -> Truth:
        """Of two optional fields, in structs that are known."""
        has_a, has_b = places.has(a, a_field), places.has(b, b_field)

        def present() -> Truth:
            return self.of(
                body, places.field_of(body, a, a_field), places.field_of(body, b, b_field)
            )

        absent = truth(both(negate(has_a), negate(has_b)))
        return given(body, both(has_a, has_b), present, absent, "same")

    def _helper(self, outer: Body, type: Compound) -> str:
        name = f"{self.stem}_same_{names.type_name(type)}_"
        if type not in self.helpers:
            self.helpers[type] = None
            lines = self._compare_parts(Body(outer.schema, ("a", "b")), type)
            params = [f"const {names.type_name(type)} *{side}" for side in "ab"]
            doc = ["`==` as rules have it: floats by IEEE, and undecided beside an unknown extent."]
            self.helpers[type] = CFunction(
                "shapec_truth", name, params, unused("ab", lines) + lines, public=False, doc=doc
            )
        return name

    def _compare_parts(self, body: Body, type: Compound) -> list[str]:
        a, b = (places.pointed_to(type, side) for side in "ab")
        undecided = Flag(body, body.placeholder(), "undecided")

        def require(outcome: Truth) -> None:
            body.when(outcome.false, lambda: body.leave("return SHAPEC_FALSE;"))
            if not outcome.certain:
                body.when(negate(outcome.true), undecided.set)

        def compare(field: Field) -> None:
            if field.optional:
                require(self.optional(body, a, field, b, field))
            elif field.item.type is not VOID:
                require(
                    self.of(body, places.field_of(body, a, field), places.field_of(body, b, field))
                )

        if isinstance(type, Union):
            require(self.of(body, places.kind(a), places.kind(b)))
        for field in type.fields.values():
            held = places.holds_variant(body, a, field) if isinstance(type, Union) else TRUE
            body.when(held, partial(compare, field))
        verdict = f"{undecided.name} ? SHAPEC_UNDECIDED : " if undecided.name else ""
        body.leave(f"return {verdict}SHAPEC_TRUE;")
        return lines_of(sweep(body.opening + body.root.statements))

    def contains(self, body: Body, item: Operand, seq: Seq) -> Truth:
        return search(body, seq, lambda site: self.of(body, item, site.read()), "found")

    def unique(self, body: Body, seq: Seq) -> Truth:
        seq = measured(body, seq)
        helper = _unique_helper(seq)
        if helper:

            def by_helper() -> Truth:
                if isinstance(seq.element, Dim):
                    return forms.three_valued(body.constant("shapec_truth", "distinct", helper))
                return truth(flag(body.constant("bool", "distinct", helper)))

            return as_truth(forms.if_known(body, seq.known, by_helper, BOOL, "distinct"))

        def repeats(site: Site) -> Truth:
            item = forms.settle(body, site.read(), "item")
            return self.contains(body, item, lists.sliced(body, seq, None, site.position, 1))

        return search(body, seq, repeats, "repeats").negated()


def _unique_helper(seq: Seq) -> str:
    """A call that does better than comparing all pairs, for a long list that lies in memory."""
    if not seq.array or seq.literal or seq.most <= _SHORT:
        return ""
    items, ctype = seq.array
    args = f"{items}, {converted(lists.size_of(seq), 'size_t')}"
    if isinstance(seq.element, Dim):
        return f"shapec_unique_dims({args})"
    if isinstance(seq.element, (Integer, Enum)):
        return f"shapec_unique_integers({args}, sizeof({ctype}))"
    if isinstance(seq.element, Text) and ctype in ("shapec_str", "shapec_bytes"):
        return f"shapec_unique_{ctype.removeprefix('shapec_')}({args})"
    return ""
