"""C conditions that can be negated and simplified, and that say what they prove."""

from __future__ import annotations

_REMEMBERED = 8  # refuted conjunctions; forgetting one only costs a needless check
INFINITY = 1 << 200  # past any range that one operation can reach

# A C expression, and the least and the greatest value that it can have.
Bound = tuple[str, int, int]


class Atom:
    """A condition with no `&&` or `||` at its top.

    An atom and its negation share a `key`, and differ in `sense`. `proves` bounds its operands
    where it holds, and `refutes` does where it does not.
    """

    __slots__ = ("key", "opposite", "proves", "refutes", "sense", "text")

    def __init__(
        self,
        text: str,
        opposite: str,
        key: object = None,
        sense: bool = True,
        proves: tuple[Bound, ...] = (),
        refutes: tuple[Bound, ...] = (),
    ) -> None:
        self.text = text
        self.opposite = opposite
        self.key = key or text
        self.sense = sense
        self.proves = proves
        self.refutes = refutes


class Junction:
    """`&&` or `||` of its parts. Their order is kept, since one may guard the next."""

    __slots__ = ("is_and", "parts")

    def __init__(self, is_and: bool, parts: tuple[Cond, ...]) -> None:
        self.is_and = is_and
        self.parts = parts


Cond = Atom | Junction

TRUE = Junction(True, ())
FALSE = Junction(False, ())


def flag(text: str) -> Atom:
    """A bool variable, member or call."""
    return Atom(text, "!" + text)


def constant(value: bool) -> Cond:
    return TRUE if value else FALSE


def negate(cond: Cond) -> Cond:
    if isinstance(cond, Atom):
        return Atom(cond.opposite, cond.text, cond.key, not cond.sense, cond.refutes, cond.proves)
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
        self.truths: dict[object, bool] = dict(parent.truths) if parent else {}
        self.bounds: dict[str, tuple[int, int]] = dict(parent.bounds) if parent else {}
        self.refuted: tuple[tuple[Cond, ...], ...] = parent.refuted if parent else ()

    def assume(self, cond: Cond, holds: bool = True) -> bool:
        """Learns that `cond` holds, or does not. False if that cannot be."""
        if isinstance(cond, Junction):
            if cond.is_and != holds:
                return self._refute(cond.parts if cond.is_and else tuple(map(negate, cond.parts)))
            return all(self.assume(part, holds) for part in cond.parts)
        self.truths[cond.key] = cond.sense == holds
        for text, low, high in cond.proves if holds else cond.refutes:
            old_low, old_high = self.bounds.get(text, (low, high))
            low, high = max(low, old_low), min(high, old_high)  # noqa: PLW2901
            if low > high:
                return False
            self.bounds[text] = (low, high)
        pending, self.refuted = self.refuted, ()
        return all([self._refute(parts) for parts in pending])  # noqa: C419

    def _refute(self, parts: tuple[Cond, ...]) -> bool:
        """Learns that not all of `parts` hold: once the others do, the last does not."""
        for n, part in enumerate(parts):
            verdict = self.simplify(part) if isinstance(part, Atom) else part
            if verdict is FALSE:
                return True
            if verdict is not TRUE and n + 1 < len(parts):
                self.refuted = (*self.refuted[-_REMEMBERED:], parts[n:])
                return True
            if verdict is not TRUE:
                return self.assume(part, holds=False)
        return False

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
        for text, low, high in bounds:
            known = self.bounds.get(text)
            if known and (known[0] > high or known[1] < low):
                return True
        return False


def spell(cond: Cond) -> str:
    if isinstance(cond, Atom):
        return cond.text
    if not cond.parts:
        return "true" if cond.is_and else "false"
    return (" && " if cond.is_and else " || ").join([operand(part) for part in cond.parts])


def operand(cond: Cond) -> str:
    """Spelt to stand beside `&&`, `||` or `?`."""
    return f"({spell(cond)})" if isinstance(cond, Junction) and cond.parts else spell(cond)


def size(cond: Cond) -> int:
    return 1 if isinstance(cond, Atom) else sum(size(part) for part in cond.parts)
