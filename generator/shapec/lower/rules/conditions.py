"""Conditions that can be negated and simplified, and the facts that they prove."""

from __future__ import annotations

from collections.abc import Hashable
from collections.abc import Set as AbstractSet
from functools import cache

from shapec.lower.rules import tree as c
from shapec.lower.rules.tree import FALSE, TRUE, Atom, Bound, Cond, Junction

_REMEMBERED = 8  # refuted conjunctions; forgetting one only costs a needless check
INFINITY = 1 << 200  # past any range that one operation can reach


class Term:
    """An expression of the model, with its lets and loop variables replaced by their values.

    Facts are keyed on these, so they hold however a value is spelt in C. An operand is a Term, an
    integer, a parameter or field, or the receiver's type. What exists only in C, such as a loop's
    counter, is identified by its node of the tree.
    """

    __slots__ = ("op", "operands")

    def __init__(self, op: str, operands: tuple[Hashable, ...]) -> None:
        self.op = op
        self.operands = operands


def _locals(key: Hashable) -> AbstractSet[str]:
    """The C names that a term, or an atom's key, depends on."""
    if isinstance(key, Term):
        return _locals_of_term(key)
    if isinstance(key, frozenset):
        return frozenset().union(*map(_locals, key))
    return c.names_in(key) if isinstance(key, c.Expr) else frozenset()


@cache
def _locals_of_term(term: Term) -> AbstractSet[str]:
    return _locals(frozenset(term.operands))


@cache
def term_of(op: str, *operands: Hashable) -> Term:
    """Equal terms are one object: hashing a chain of lets part by part takes exponential time."""
    return Term(op, operands)


def flag(code: c.Expr, key: Hashable = None) -> Atom:
    """A bool variable, member or call."""
    return Atom(code, c.Unary("!", code), code if key is None else key)


def equals(code: c.Expr, other: c.Expr, proves: tuple[Bound, ...] = ()) -> Atom:
    test = c.Binary(code, "==", other)
    return Atom(test, c.Binary(code, "!=", other), test, True, proves)


def is_status(code: c.Expr, status: str) -> Atom:
    """Of a call, or of a variable that is set only once."""
    return equals(code, f"SHAPEC_{status}")


def constant(value: bool) -> Cond:
    return TRUE if value else FALSE


def negate(cond: Cond) -> Cond:
    if type(cond) is Atom:
        return Atom(
            cond.opposite,
            cond.code,
            cond.key,
            not cond.sense,
            cond.refutes,
            cond.proves,
            cond.is_guarded,
            cond.implies[::-1],
        )
    if not cond.parts:
        return constant(cond is FALSE)
    return Junction(not cond.is_and, tuple(map(negate, cond.parts)))


def both(*conds: Cond) -> Cond:
    return _join(True, conds)


def either(*conds: Cond) -> Cond:
    return _join(False, conds)


def _join(is_and: bool, conds: tuple[Cond, ...], given: Facts | None = None) -> Cond:
    neutral, deciding = (TRUE, FALSE) if is_and else (FALSE, TRUE)
    parts: list[Cond] = []
    for cond in conds:
        if cond is deciding:
            return deciding
        if cond is not neutral:
            parts.append(cond)
    if len(parts) < 2:
        return parts[0] if parts else neutral

    # A part is reached only where those before it have not decided.
    facts = Facts(given)
    kept: list[Cond] = []
    for part in parts:
        simple = facts.simplify(part)
        flat = type(simple) is Junction and simple.is_and == is_and
        for piece in simple.parts if flat and type(simple) is Junction else (simple,):
            if piece is deciding or not facts.assume(piece, holds=is_and):
                return deciding
            kept.append(piece)
    if len(kept) < 2:
        return kept[0] if kept else neutral
    return Junction(is_and, tuple(kept))


class Facts:
    """What is certain at one point of a function."""

    __slots__ = ("bounds", "refuted", "truths", "watched")

    def __init__(self, parent: Facts | None = None) -> None:
        self.truths: dict[Hashable, bool] = parent.truths.copy() if parent else {}
        self.bounds: dict[Hashable, tuple[int, int]] = parent.bounds.copy() if parent else {}
        self.refuted: tuple[tuple[Cond, ...], ...] = parent.refuted if parent else ()
        # The keys and terms within those: news of any other cannot settle one.
        self.watched: frozenset[Hashable] = parent.watched if parent else frozenset()

    def assume(self, cond: Cond, holds: bool = True) -> bool:
        """Learns that `cond` holds, or does not. False if that cannot be."""
        if type(cond) is Junction:
            if cond.is_and != holds:
                parts = cond.parts if cond.is_and else tuple(map(negate, cond.parts))
                self.watched = self.watched.union(*map(_subjects, parts))
                return self._refute(parts)
            return all(self.assume(part, holds) for part in cond.parts)
        self.truths[cond.key] = cond.sense == holds
        if not self._narrow(cond.proves if holds else cond.refutes):
            return False
        if (implied := cond.implies[not holds]) is not c.NOTHING:
            self.truths.update(implied[0])
            if not self._narrow(implied[1]):
                return False
        elif not self.refuted or self.watched.isdisjoint(_subjects(cond)):
            return True
        pending, self.refuted = self.refuted, ()
        return False not in list(map(self._refute, pending))

    def _narrow(self, bounds: tuple[Bound, ...]) -> bool:
        for term, low, high in bounds:
            old = self.bounds.get(term)
            span = (max(low, old[0]), min(high, old[1])) if old else (low, high)
            if span[0] > span[1]:
                return False
            self.bounds[term] = span
        return True

    def beyond(self, outer: Facts, hidden: AbstractSet[str]) -> c.Known:
        """What these add to `outer`, but for what is known of the `hidden` locals."""
        truths = self.truths.items() - outer.truths.items()
        bounds = [(term, *span) for term, span in self.bounds.items() - outer.bounds.items()]
        return (
            tuple([fact for fact in truths if hidden.isdisjoint(_locals(fact[0]))]),
            tuple([fact for fact in bounds if hidden.isdisjoint(_locals(fact[0]))]),
        )

    def _refute(self, parts: tuple[Cond, ...]) -> bool:
        """Learns that not all of `parts` hold: once the others do, the last does not."""
        rest = []
        for part in parts:
            verdict = self.simplify(part) if type(part) is Atom else part
            if verdict is FALSE:
                return True
            if verdict is not TRUE:
                rest.append(verdict)
        if len(rest) == 1:
            return self.assume(rest[0], holds=False)
        if rest:
            self.refuted = (*self.refuted[-_REMEMBERED:], tuple(rest))
        return bool(rest)

    def simplify(self, cond: Cond) -> Cond:
        if not (self.truths or self.refuted):
            return cond
        if type(cond) is Junction:
            return _join(cond.is_and, cond.parts, self)
        truth = self.truths.get(cond.key)
        if truth is not None:
            return TRUE if truth == cond.sense else FALSE
        for bounds, verdict in ((cond.proves, FALSE), (cond.refutes, TRUE)):
            for term, low, high in bounds:
                known = self.bounds.get(term)
                if known and (known[0] > high or known[1] < low):
                    return verdict
        return cond


def _subjects(cond: Cond) -> list[Hashable]:
    """The keys under which facts about an atom are kept."""
    if type(cond) is Junction:
        return []
    return [cond.key, *[bound[0] for bound in cond.proves + cond.refutes]]


def guarded(cond: Cond, code: c.Expr, otherwise: c.Expr) -> c.Expr:
    if cond is TRUE or cond is FALSE:
        return code if cond is TRUE else otherwise
    return c.Ternary(cond, code, otherwise)


def size(cond: Cond) -> int:
    return 1 if type(cond) is Atom else sum(map(size, cond.parts))
