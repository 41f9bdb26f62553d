"""An exhaustive choice as a `switch`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from shapec.lower.rules import branches, integers, sequences
from shapec.lower.rules.builder import Scope
from shapec.lower.rules.compiler import Compiler, Env
from shapec.lower.rules.conditions import either, negate
from shapec.lower.rules.operands import I32_MAX, LITERAL, WIDE, Int, Operand
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model import exprs
from shapec.model.exprs import ExprType

T = TypeVar("T")

_MOST_RULED_OUT = 16  # labels that a default knows it is not; more only slow the generator


class Cases:
    """The cases of a choice, whose subject has been worked out. Each use writes a `switch`."""

    def __init__(self, cx: Compiler, expr: exprs.Switch, env: Env) -> None:
        self.body = cx.body
        self.labels = expr.labels
        self.subject = sequences.simple(cx.body, cx.integer(expr.subject, env), "subject")

    def fork(self, works: Sequence[Callable[[], object]]) -> None:
        """Does each case's work, where the subject is known."""
        self.body.when(self.subject.known, lambda: self._emit(self._write(works)))

    def choose(self, works: Sequence[Callable[[], Operand]], type: ExprType, hint: str) -> Operand:
        """The value of the case that is taken."""
        body = self.body

        def value(work: Callable[[], Operand]) -> Operand:
            return branches.current(body, branches.escaping(body, type, work))

        def select() -> Operand:
            if len(reached := self._reached()) == 1:
                return works[reached[0][0]]()
            cases = self._write([partial(value, work) for work in works])
            arrivals = [(scope, result) for _, scope, result in cases if not scope.dead]
            chosen = branches.gather(body, arrivals, body.scope, hint) if arrivals else None
            self._emit(cases)
            return chosen or branches.unknown(type)

        return branches.if_known(body, self.subject.known, select, type, hint)

    def _reached(self) -> list[tuple[int, list[tuple[Int, Cond]]]]:
        """The cases that the subject may take, with those labels that it may have."""
        enum, found = self.subject.enum, []
        for at, values in enumerate(self.labels):
            labels = [integers.member(enum, x) if enum else integers.literal(x) for x in values]
            tests = [(x, integers.holds(self.body, self.subject, "==", x)) for x in labels]
            tests = [(label, test) for label, test in tests if test is not FALSE]
            if any(test is TRUE for _, test in tests):
                return [(at, tests)]
            if tests or not values:
                found.append((at, tests))
        return found or [(len(self.labels) - 1, [])]

    def _write(
        self, works: Sequence[Callable[[], T]]
    ) -> list[tuple[list[tuple[Int, Cond]], Scope, T]]:
        body, reached = self.body, self._reached()
        cases = []
        for at, tests in reached:
            given = either(*[test for _, test in tests])
            if not tests:
                others = [test for _, earlier in reached for _, test in earlier]
                given = negate(either(*others[:_MOST_RULED_OUT]))
            with body.inside(body.case(given) if reached[1:] else body.child()) as scope:
                cases.append((tests, scope, works[at]()))
        return cases

    def _emit(self, cases: Sequence[tuple[list[tuple[Int, Cond]], Scope, object]]) -> None:
        body, subject = self.body, self.subject
        labels = [label.low for tests, _, _ in cases for label, _ in tests]
        is_narrow = subject.ctype == "size_t" and max(labels, default=0) > I32_MAX
        if subject.ctype in (WIDE, LITERAL) or is_narrow or not cases[1:]:
            arms = [(either(*[test for _, test in tests]), scope) for tests, scope, _ in cases]
            body.branch([*arms[:-1], (TRUE, arms[-1][1])])
        else:
            body.switch(
                subject.code,
                [(tuple([x.code for x, _ in tests]), scope) for tests, scope, _ in cases],
            )
