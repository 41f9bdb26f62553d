"""`and` and `or`, with three-valued logic."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shapec.lower.rules import branches
from shapec.lower.rules.builder import Builder
from shapec.lower.rules.conditions import both, constant, either, negate
from shapec.lower.rules.operands import Truth, truth
from shapec.lower.rules.tree import FALSE, TRUE
from shapec.model.types import BOOL


def _combine(is_and: bool, a: Truth, b: Truth) -> Truth:
    for neutral, other in ((a, b), (b, a)):
        if (neutral.true if is_and else neutral.false) is TRUE:
            return other
    certain = a.certain and b.certain
    if is_and:
        return Truth(both(a.true, b.true), either(a.false, b.false), certain)
    return Truth(either(a.true, b.true), both(a.false, b.false), certain)


def junction(body: Builder, op: str, tests: Sequence[Callable[[], Truth]], hint: str = "") -> Truth:
    """One C condition as far as the tests need no statements, and a branch for each that does."""
    is_and = op == "and"
    so_far = truth(constant(is_and))
    for test in tests:
        decided = body.simplify(so_far.false if is_and else so_far.true)
        if decided is TRUE:
            break
        if decided is FALSE:
            so_far = _combine(is_and, so_far, test())
            continue
        with body.inside(body.child(negate(decided))) as scope:
            combined = _combine(is_and, so_far, test())
            outcome = branches.current(body, combined)
        if scope.statements:
            early = TRUE, body.child(decided), truth(constant(not is_and))
            arms = [(negate(decided), scope, outcome), early]
            combined = branches.as_truth(branches.merge(body, arms, BOOL, hint or "holds"))
        so_far = combined
    return so_far
