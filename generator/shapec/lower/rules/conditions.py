"""Conditions that can be negated and simplified, and the facts that they prove."""

from __future__ import annotations

from collections.abc import Hashable
from collections.abc import Set as AbstractSet
from functools import cache

from shapec.lower.rules import tree as c
from shapec.lower.rules.tree import FALSE, TRUE, Atom, Bound, Cond, Junction

_REMEMBERED = 8  # refuted conjunctions; forgetting one only costs a needless check
INFINITY = 1 << 200  # past any range that one operation can reach


_NO_NAMES: frozenset[str] = frozenset()


class Term:
    """An expression of the model, with its lets and loop variables replaced by their values.

    Facts are keyed on these, so they hold however a value is spelt in C. An operand is a Term, an
    integer, a parameter or field, or the receiver's type. What exists only in C, such as a loop's
    counter, is identified by its node of the tree.
    """

    __slots__ = ("locals", "op", "operands")

    def __init__(self, op: str, operands: tuple[Hashable, ...]) -> None:
        self.op = op
        self.operands = operands
        self.locals: frozenset[str] = frozenset().union(*map(_locals, operands))


def _locals(key: Hashable) -> AbstractSet[str]:
    """The C names that a term, or an atom's key, depends on."""
    if isinstance(key, Term):
        return key.locals
    if not isinstance(key, (str, tuple, frozenset)):  # a field, a type or an integer
        return _NO_NAMES
    if isinstance(key, frozenset):
        return frozenset().union(*map(_locals, key))
    return c.names_in(key) if isinstance(key, c.Expr) else _NO_NAMES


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
    if isinstance(cond, Atom):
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
    return Junction(not cond.is_and, tuple([negate(part) for part in cond.parts]))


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
        flat = isinstance(simple, Junction) and simple.is_and == is_and
        for piece in simple.parts if isinstance(simple, Junction) and flat else (simple,):
            if piece is deciding or not facts.assume(piece, holds=is_and):
                return deciding
            kept.append(piece)
    if len(kept) < 2:
        return kept[0] if kept else neutral
    return Junction(is_and, tuple(kept))


class Facts:
    """What is certain at one point of a function."""

    __slots__ = ("bounds", "refuted", "truths")

    def __init__(self, parent: Facts | None = None) -> None:
        self.truths: dict[Hashable, bool] = dict(parent.truths) if parent else {}
        self.bounds: dict[Hashable, tuple[int, int]] = dict(parent.bounds) if parent else {}
        self.refuted: tuple[tuple[Cond, ...], ...] = parent.refuted if parent else ()

    def assume(self, cond: Cond, holds: bool = True) -> bool:
        """Learns that `cond` holds, or does not. False if that cannot be."""
        if isinstance(cond, Junction):
            if cond.is_and != holds:
                return self._refute(cond.parts if cond.is_and else tuple(map(negate, cond.parts)))
            return all(self.assume(part, holds) for part in cond.parts)
        self.truths[cond.key] = cond.sense == holds
        learnt = [
            (term, (low, high)) for term, low, high in (cond.proves if holds else cond.refutes)
        ]
        for key, fact in (*learnt, *cond.implies[not holds]):
            if isinstance(fact, bool):
                self.truths[key] = fact
                continue
            old = self.bounds.get(key, fact)
            low, high = max(fact[0], old[0]), min(fact[1], old[1])
            if low > high:
                return False
            self.bounds[key] = (low, high)
        pending, self.refuted = self.refuted, ()
        return all([self._refute(parts) for parts in pending])  # noqa: C419

    def beyond(self, outer: Facts, hidden: AbstractSet[str]) -> c.Known:
        """What these add to `outer`, but for what is known of the `hidden` locals."""
        added: list[tuple[Hashable, bool | tuple[int, int]]] = [
            *self.truths.items() - outer.truths.items(),
            *self.bounds.items() - outer.bounds.items(),
        ]
        return tuple([fact for fact in added if hidden.isdisjoint(_locals(fact[0]))])

    def _refute(self, parts: tuple[Cond, ...]) -> bool:
        """Learns that not all of `parts` hold: once the others do, the last does not."""
        verdicts = [self.simplify(part) if isinstance(part, Atom) else part for part in parts]
        if any(verdict is FALSE for verdict in verdicts):
            return True
        rest = tuple([verdict for verdict in verdicts if verdict is not TRUE])
        if len(rest) == 1:
            return self.assume(rest[0], holds=False)
        self.refuted = (*self.refuted[-_REMEMBERED:], rest) if rest else self.refuted
        return bool(rest)

    def simplify(self, cond: Cond) -> Cond:
        if not (self.truths or self.refuted):
            return cond
        if isinstance(cond, Junction):
            return _join(cond.is_and, cond.parts, self)
        truth = self.truths.get(cond.key)
        if truth is not None:
            return constant(truth == cond.sense)
        if self._rules_out(cond.proves):
            return FALSE
        return TRUE if self._rules_out(cond.refutes) else cond

    def _rules_out(self, bounds: tuple[Bound, ...]) -> bool:
        for term, low, high in bounds:
            known = self.bounds.get(term)
            if known and (known[0] > high or known[1] < low):
                return True
        return False


def guarded(cond: Cond, code: c.Expr, otherwise: c.Expr) -> c.Expr:
    if cond is TRUE or cond is FALSE:
        return code if cond is TRUE else otherwise
    return c.Ternary(cond, code, otherwise)


def size(cond: Cond) -> int:
    return 1 if isinstance(cond, Atom) else sum(size(part) for part in cond.parts)
