"""`unique`: by the runtime for a list in memory, and else in a loop over the elements."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shapec.lower import names
from shapec.lower.rules import branches, comparisons, float_arithmetic, sequences
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import equals, flag, negate
from shapec.lower.rules.integers import converted, exact, holds, literal
from shapec.lower.rules.loops import leave_if, measured, search
from shapec.lower.rules.operands import (
    I64_MAX,
    WIDE,
    Int,
    Operand,
    Real,
    Ref,
    Seq,
    Site,
    Str,
    Truth,
    truth,
)
from shapec.lower.rules.tree import FALSE
from shapec.model.types import BOOL, Compound, Dim, Enum, Float, Integer, Text

_SHORT = 8  # a stored list no longer than this is best compared pair by pair
_SHORT_COMPUTED = 128  # and any other; see shapec_seen_begin


def unique(body: Builder, seq: Seq, refuse: Callable[[Int, Operand], None] | None = None) -> Truth:
    """`refuse` ends the function, given the position and the value of the first repeat."""
    seq = measured(body, seq)
    if call := _of_stored(seq):

        def name_repeat() -> None:
            assert refuse
            find = c.Call(call.name.replace("unique", "repeat_in"), call.args)
            at = body.constant("size_t", "repeat", c.Ternary(flag("err"), find, c.number(0)))
            position = exact(at, "size_t", 0, min(seq.most, I64_MAX) - 1)
            refuse(position, sequences.read(seq, position))

        def by_call() -> Truth:
            if isinstance(seq.element, Dim):
                found = branches.three_valued(body.constant("shapec_truth", "distinct", call))
            else:
                found = truth(flag(body.constant("bool", "distinct", call)))
            return leave_if(body, found.negated(), name_repeat).negated() if refuse else found

        return branches.if_known(body, seq.known, by_call, BOOL, "distinct")

    size = sequences.size_of(seq)
    has_keys = isinstance(seq.element, (Integer, Dim, Enum, Float, Text, Compound))
    seen = ""
    if has_keys and seq.most > _SHORT_COMPUTED and not seq.literal:
        begin = c.call("shapec_seen_begin", converted(size, "uint64_t"))
        seen = body.variable("shapec_seen *", "seen", begin)

    def repeats(site: Site) -> Truth:
        item = branches.settle(body, site.read(), "item")

        def by_pairs() -> Truth:
            return comparisons.contains(
                body, item, sequences.sliced(body, seq, None, site.position, 1)
            )

        def by_tree() -> Truth:
            met = body.constant("shapec_truth", "met", _add(seen, item))
            is_open, was_met = (equals(met, f"SHAPEC_{x}") for x in ("UNDECIDED", "TRUE"))
            return branches.where(body, is_open, by_pairs, partial(truth, was_met), BOOL, "repeats")

        def unknown() -> Truth:
            return Truth(FALSE, holds(body, size, "<=", literal(1)), certain=False)

        if seen:
            found = branches.where(body, negate(item.known), unknown, by_tree, BOOL, "repeats")
        else:
            found = by_pairs()
        if refuse:
            return leave_if(body, found, partial(refuse, sequences.position(site), item))
        return found

    start = len(body.scope.statements)
    outcome = search(body, seq, repeats, "has_repeat").negated()
    if seen:
        end = c.call("shapec_seen_end", seen)
        body.scope.statements[start:] = _before_exits(body, body.scope.statements[start:], end)
        body.emit(c.Do(end))
    return outcome


def _of_stored(seq: Seq) -> c.Call | None:
    if not seq.array or seq.may_be_packed or seq.literal or seq.most <= _SHORT:
        return None
    items, ctype = seq.array
    args = items, converted(sequences.size_of(seq), "size_t")
    if isinstance(seq.element, Dim):
        return c.Call("shapec_unique_dims", args)
    if isinstance(seq.element, (Integer, Enum)):
        return c.call("shapec_unique_integers", *args, c.call("sizeof", ctype))
    if isinstance(seq.element, Text) and ctype in ("shapec_str", "shapec_bytes"):
        return c.Call(f"shapec_unique_{ctype.removeprefix('shapec_')}", args)
    return None


def _add(seen: str, item: Operand) -> c.Call:
    if isinstance(item, Int):
        if item.ctype == WIDE:
            return c.call("shapec_seen_wide", seen, item.code)
        code = c.Cast("uint64_t", item.code) if item.enum else converted(item, "uint64_t")
        return c.call("shapec_seen_u64", seen, code)
    if isinstance(item, Real):
        return c.call("shapec_seen_f64", seen, float_arithmetic.widened(item).code)
    if isinstance(item, Str):
        return c.call("shapec_seen_text", seen, item.data, converted(item.size, "size_t"))
    assert isinstance(item, Ref)
    return c.call("shapec_seen_value", seen, c.address(names.descriptor(item.type)), item.address)


def _before_exits(body: Builder, statements: list[c.Statement], call: c.Call) -> list[c.Statement]:
    """`statements`, with `call` made wherever they leave the function."""
    changed: list[c.Statement] = []
    for statement in statements:
        for inner in c.bodies(statement):
            inner[:] = _before_exits(body, inner, call)
        if isinstance(statement, c.Try):
            status = body.name("failure", body.root)
            leave: list[c.Statement] = [c.Do(call), c.Return(status, statement.causes)]
            changed.append(c.Declare(status, "shapec_status", statement.call, const=True))
            changed.append(c.If(flag(status), leave, []))
        else:
            changed += [c.Do(call), statement] if isinstance(statement, c.Return) else [statement]
    return changed
