"""Loops over lists.

A walk first lays out its loops with their bodies left open. Whoever asked for it then fills each
body, and so can see every kind of element before choosing how to combine them.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shapec.lower.rules import branches, integers
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder, Scope
from shapec.lower.rules.conditions import both, flag, negate
from shapec.lower.rules.operands import (
    I64_MAX,
    LITERAL,
    U32_MAX,
    Int,
    Operand,
    Seq,
    Site,
    Truth,
    Walker,
)
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model.exprs import ExprType

_LONGEST_UNROLLED = 8
_ZERO = c.number(0)


class Walk:
    def __init__(self, body: Builder, seq: Seq, *, unroll: bool = False) -> None:
        self.body = body
        self.unroll = unroll  # asks for a loop with a constant bound, where its length has one
        self.before = body.placeholder()  # for what the walk accumulates
        self.known = body.simplify(seq.known)
        self.undecided = self.flag("undecided")  # for the outcome, if that turns out unknown
        self.stalls: list[Scope] = []  # where the list turns out to be unknown
        self.sites: list[Site] = []
        self._label: list[str] = []
        self._loops = body.scope.loops
        self._statements: list[c.Statement] = []
        if self.known is not FALSE:
            with body.inside(body.child(self.known, inline=self.known is TRUE)) as scope:
                self.sites = [site for site in seq.visit(self) if not site.scope.dead]
            self._statements = scope.statements
            block = c.Block(scope.statements, self._label)
            body.emit(block if self.known is TRUE else c.If(self.known, [block], []))

    def flag(self, hint: str) -> Flag:
        return Flag(self.body, self.before, hint)

    def variable(self, ctype: str, hint: str, start: c.Expr = _ZERO) -> str:
        return self.body.variable(ctype, hint, start, self.before)

    @property
    def decided(self) -> Cond:
        return both(self.known, negate(self.undecided.is_set))

    def stall_if(self, cond: Cond) -> None:
        """Marks where a walk cannot go on. What follows knows that `cond` is false."""
        cond = self.body.simplify(cond)
        if cond is not FALSE:
            scope = self.body.child(cond)
            self.stalls.append(scope)
            self.body.emit(
                c.Block(scope.statements, []) if cond is TRUE else c.If(cond, scope.statements, [])
            )
            self.body.scope.dead |= cond is TRUE
            self.body.scope.facts.assume(cond, holds=False)

    def stop(self) -> None:
        """Leaves the whole walk, from a site or a stall."""
        body = self.body
        if body.scope.dead:
            return
        if body.scope.loops == self._loops + 1 and not body.scope.in_switch and self._is_one_loop():
            body.leave(c.Jump("break"))
        else:
            self._label[:] = self._label or [body.name("done", body.root)]
            body.leave(c.Jump("goto", self._label[0]))

    def _is_one_loop(self) -> bool:
        last = self._statements[-1]
        return isinstance(last, c.Loop) and not any(
            isinstance(statement, c.Loop) for statement in c.each(self._statements[:-1])
        )

    def may_skip_rest(self) -> bool:
        """Whether walking on could neither fail nor find the list unknown."""
        return not (self.stalls or c.causes_of(self._statements))

    def end_stalls(self, undecided: Flag | None) -> None:
        for scope in self.stalls:
            with self.body.inside(scope):
                if undecided:
                    undecided.set()
                self.stop()

    def read(self) -> list[tuple[Scope, Operand]]:
        """Reads the element at each site."""
        found = []
        for site in self.sites:
            with self.body.inside(site.scope):
                value = branches.current(self.body, site.read())
            if not site.scope.dead:
                found.append((site.scope, value))
        return found


class Flag:
    """A bool that starts false, and is declared only if something sets it."""

    def __init__(self, body: Builder, home: Scope, hint: str) -> None:
        self.body = body
        self.home = home
        self.hint = hint
        self.name = ""

    def declared(self) -> str:
        self.name = self.name or self.body.variable("bool", self.hint, FALSE, self.home)
        return self.name

    def set(self) -> None:
        self.body.assign(self.declared(), TRUE)

    @property
    def is_set(self) -> Cond:
        return flag(self.name) if self.name else FALSE


def skip_if(body: Builder, cond: Cond, first: Callable[[], None] | None = None) -> None:
    """Goes on to the next element where `cond` holds."""

    def skip() -> None:
        if first:
            first()
        body.leave(c.Jump("continue"))

    body.when(cond, skip)


def indexed(
    body: Builder, element: ExprType, size: Int, at: Callable[[Int], Operand], known: Cond = TRUE
) -> Seq:
    """A list whose length is known, and whose elements can be read in any order."""

    def visit(walk: Walker) -> list[Site]:
        count = integers.refined(body, size)
        if count.high == 0:
            return []
        scope = Scope(body.scope)
        scope.loops, scope.in_switch = scope.loops + 1, False
        with body.inside(scope):
            name = body.name("ijk"[min(scope.loops, 3) - 1])
            ctype = "size_t" if count.ctype == "size_t" or count.high <= U32_MAX else "uint64_t"
            more = integers.holds(body, integers.exact(name, ctype, 0, count.high), "<", count)
            scope.facts.assume(more)
        index = integers.exact(name, ctype, 0, count.high - 1)
        with body.inside(scope):
            for lemma in scope.lemmas:
                lemma(index, count)
        loop = c.Loop(name, ctype, integers.as_unsigned(count), scope.statements)
        if count.ctype == LITERAL and 1 < count.high <= _LONGEST_UNROLLED:
            loop = loop._replace(most=count.code, unrolled=True)
        elif 1 < count.high <= _LONGEST_UNROLLED:
            most = count.most if count.most and count.most.high == count.high else None
            code = most.code if most else c.number(count.high)
            loop = loop._replace(most=code, over=negate(more), unrolled=walk.unroll)
        body.emit(loop)
        return [Site(scope, lambda: at(index), index)]

    return Seq(element, size.high, visit, known, size, at)


def numbered(body: Builder, seq: Seq, walk: Walker) -> list[Site]:
    """The sites of `seq`, each with its element's position."""
    if seq.size:
        return seq.visit(walk)
    seen = body.variable("uint64_t", "seen", c.number(0))
    sites = []
    for site in seq.visit(walk):
        with body.inside(site.scope):
            name = body.constant("uint64_t", "position", seen)
            body.assign(seen, c.number(1), "+=")
        last = max(min(seq.most, I64_MAX) - 1, 0)
        sites.append(site._replace(position=integers.exact(name, "uint64_t", 0, last)))
    return sites


def measured(
    body: Builder, seq: Seq, meanwhile: Callable[[list[Site], Int], None] | None = None
) -> Seq:
    """`seq` with its `size` and `at`. A filtered list is counted, and searched at each read.

    `meanwhile` may add work to the loops that count, and is told the count so far.
    """
    if seq.size:
        return seq
    if seq.measure:
        return seq.measure()
    walk = Walk(body, seq)
    count, most = walk.variable("uint64_t", "count"), min(seq.most, I64_MAX)
    walk.end_stalls(walk.undecided)
    if meanwhile:
        meanwhile(walk.sites, integers.exact(count, "uint64_t", 0, max(most - 1, 0)))
    for site in walk.sites:
        with body.inside(site.scope):
            body.assign(count, c.number(1), "+=")
    size = integers.exact(count, "uint64_t", 0, most)
    visit = partial(numbered, body, seq)

    def at(index: Int) -> Operand:
        return branches.escaping(body, seq.element, partial(seek, index))

    def seek(index: Int) -> Operand:
        search = Walk(body, Seq(seq.element, seq.most, visit))
        search.end_stalls(None)
        for site in search.sites:
            assert site.position
            with body.inside(site.scope):
                skip_if(body, integers.holds(body, site.position, "!=", index))
        arrivals = search.read()
        if not arrivals:
            return branches.unknown(seq.element)
        value = branches.gather(body, arrivals, search.before, "item")
        for scope, _ in arrivals:
            with body.inside(scope):
                search.stop()
        return value

    known = both(seq.known, negate(walk.undecided.is_set))
    return Seq(seq.element, most, visit, known, size, at, direct=False)


def search(body: Builder, seq: Seq, test: Callable[[Site], Truth], hint: str) -> Truth:
    """The `or` of a test of each element, which stops at the first that is true."""
    walk = Walk(body, seq)
    found, undecided = walk.flag(hint), walk.undecided
    walk.end_stalls(undecided)

    def conclude() -> None:
        found.set()
        walk.stop()

    for site in walk.sites:
        with body.inside(site.scope):
            outcome = test(site)
            body.when(outcome.true, conclude)
            if not outcome.certain:
                body.when(negate(outcome.false), undecided.set)
    none = both(walk.known, negate(found.is_set), negate(undecided.is_set))
    return Truth(found.is_set, none, walk.known is TRUE and not undecided.name)


def leave_if(body: Builder, outcome: Truth, leave: Callable[[], None]) -> Truth:
    """For a test of `search` that ends the function where it is true, and so is true no more."""
    body.when(outcome.true, leave)
    return Truth(FALSE, TRUE if outcome.certain else outcome.false, outcome.certain)
