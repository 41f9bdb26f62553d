"""Returns a function's value."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from shapec.lower.rules import branches, call_sites, coerce, early_exits, switches
from shapec.lower.rules import tree as c
from shapec.lower.rules.compiler import NO_VARIABLES
from shapec.lower.rules.conditions import negate
from shapec.lower.rules.expressions import Expressions, enclosed
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.operands import Int, Operand
from shapec.model import exprs
from shapec.model.types import BOOL, DIM, Item

_DEEPEST_NESTING = 8


class Result:
    """Returns it from each arm of a conditional by itself."""

    def __init__(self, cx: Expressions, item: Item, spans: list[tuple[int, int]]) -> None:
        self.cx = cx
        self.item = item
        self.spans = spans  # it adds the range of each integer that it returns

    def deliver(self, expr: exprs.Expr, around: tuple[exprs.Expr, ...] = ()) -> None:
        cx, body = self.cx, self.cx.body
        while not body.scope.dead:
            early_exits.before(cx, expr, partial(self.deliver, expr, around))
            if not isinstance(expr, exprs.Choice):
                break
            around = enclosed(expr, around)
            self._branch(expr, _conjuncts(expr.condition), around)
            expr = expr.otherwise
        if isinstance(expr, exprs.Switch) and not body.scope.dead:
            cases = switches.Cases(cx, expr, NO_VARIABLES)
            unknown = partial(self._hand_back, branches.unknown(expr.type), expr.subject.text)
            body.when(negate(cases.subject.known), unknown)
            around = enclosed(expr, around)
            cases.fork([partial(self.deliver, result, around) for result in expr.results])
        elif (
            isinstance(expr, exprs.Call)
            and expr.function.returns == self.item
            and all(choice.type is expr.type for choice in around)
        ):
            self._pass_through(expr)
        elif not body.scope.dead:
            early_exits.before_result(cx, expr, partial(self.deliver, expr, around))
            self._hand_back(cx.chosen(expr, around, NO_VARIABLES, "result"), expr.text)

    def _branch(
        self, choice: exprs.Choice, tests: Sequence[exprs.Expr], around: tuple[exprs.Expr, ...]
    ) -> None:
        """Delivers the first side where all `tests` hold. Nested `if`s need no variable."""
        cx, body = self.cx, self.cx.body
        whole = (
            exprs.Logic(BOOL, " and ".join([x.text for x in tests]), "and", tuple(tests))
            if tests[1:]
            else tests[0]
        )
        if tests[1:] and not cx.peek(whole, NO_VARIABLES) and body.scope.depth < _DEEPEST_NESTING:
            first = cx.truth(tests[0], NO_VARIABLES)
            if first.certain:
                body.when(first.true, partial(self._branch, choice, tests[1:], around))
                return
        cond = cx.truth(whole, NO_VARIABLES)
        if not cond.certain:
            unknown = partial(self._hand_back, branches.unknown(choice.type), choice.condition.text)
            body.when(negate(cond.known), unknown)
        body.when(cond.true, partial(self.deliver, choice.then, around))
        if not cond.certain:
            body.scope.facts.assume(cond.false)

    def _pass_through(self, call: exprs.Call) -> None:
        """Has a callee write the result, where its failures mean the same here."""
        cx = self.cx
        args, known = call_sites.arguments(cx, call, NO_VARIABLES)
        callee = cx.find(call.function)
        unknown = ("UNKNOWN",) if "UNKNOWN" in callee.causes else ()
        if unknown and self.item.type is DIM:
            self._hand_back(call_sites.call(cx, call, args, known, "result"), call.text)
            return
        cx.body.when(
            negate(known), partial(self._hand_back, branches.unknown(call.type), call.text)
        )
        self.spans += [callee.span] if callee.span else []
        code = cx.callee(call.function).call(["out", *args])
        cx.body.leave(c.Return(code, (*callee.failures, *unknown)))

    def _hand_back(self, value: Operand, source: str) -> None:
        body, item = self.cx.body, self.item
        value = coerce.give(body, value, item, "result", source)
        blame = Blame("result" if source == "unknown" else source)
        fail_if(body, negate(coerce.needs(value, item)), "UNKNOWN", "is unknown", blame)
        value = branches.current(body, value)
        if isinstance(value, Int) and not body.scope.dead:
            self.spans.append(value.span)
        coerce.store(body, value, item, c.deref("out"))
        body.leave(c.Return("SHAPEC_OK"))


def _conjuncts(expr: exprs.Expr) -> list[exprs.Expr]:
    if isinstance(expr, exprs.Logic) and expr.op == "and":
        return [test for operand in expr.operands for test in _conjuncts(operand)]
    return [expr]
