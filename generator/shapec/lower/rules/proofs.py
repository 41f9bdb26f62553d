"""Carries what rules have shown to the code after them, so that it is not checked again.

A plain test leaves its fact behind by itself. This module adds what a called relation tested,
and what holds of each element of a list. Both are kept as the model's expressions, which are
lowered again wherever they may apply, for their conditions alone.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from shapec.lower.rules import branches, comprehensions, sequences
from shapec.lower.rules.compiler import Env
from shapec.lower.rules.conditions import negate
from shapec.lower.rules.expressions import Expressions
from shapec.lower.rules.integers import holds
from shapec.lower.rules.operands import Int, Seq
from shapec.lower.rules.tree import TRUE
from shapec.model import exprs
from shapec.model.exprs import Expr, Rule

_DEEPEST = 3  # relations within relations


def assume(cx: Expressions, rules: Sequence[Rule], *, are_decided: bool, depth: int = 0) -> None:
    """No rule is false. If they `are_decided`, none is unknown either, unless it may be."""
    for rule in rules:
        is_true = are_decided and not rule.pass_if_unknown
        _assume(cx, rule.condition, {}, is_true, depth)


def _assume(cx: Expressions, expr: Expr, env: Env, is_true: bool, depth: int) -> None:
    body = cx.body
    match expr:
        case exprs.Logic(op="and", operands=parts):
            for part in parts:
                _assume(cx, part, env, is_true, depth)
        case exprs.Reduce(op="all", items=exprs.Comprehension(clauses=(clause,)) as items):
            seq = None if clause.conditions or env else cx.peek(clause.source, env)
            if isinstance(seq, Seq) and seq.size and seq.direct and seq.known is TRUE:
                body.scope.lemmas += (partial(_of_element, cx, items, seq, is_true),)
        case exprs.Call(function=function) if not function.returns:
            if depth < _DEEPEST and (inner := cx.within(expr, env)):
                assume(inner, function.rules, are_decided=is_true, depth=depth + 1)
        case _ if depth and (value := cx.peek(expr, env)):
            outcome = branches.as_truth(value)
            body.scope.facts.assume(outcome.true if is_true else negate(outcome.false))


def _of_element(
    cx: Expressions, items: exprs.Comprehension, seq: Seq, is_true: bool, index: Int, count: Int
) -> None:
    """Within a loop of `index` up to `count`."""
    body, size = cx.body, sequences.size_of(seq)
    if holds(body, count, "==", size) is TRUE or holds(body, count, "<=", size) is TRUE:
        element = body.peek(lambda: sequences.read(seq, index))
        if element:
            env = dict(comprehensions.bindings(items.clauses[0].target, element))
            _assume(cx, items.element, env, is_true, 1)
