"""Rules as checks that return early, and name the part that failed and its operands."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from shapec.lower.rules import branches, call_sites, comprehensions, fast_paths, logic
from shapec.lower.rules import tree as c
from shapec.lower.rules.compiler import FALSE_RULE, NO_VARIABLES, Env
from shapec.lower.rules.conditions import both, is_status, negate
from shapec.lower.rules.expressions import Expressions
from shapec.lower.rules.failures import Labelled, quoted, shown
from shapec.lower.rules.loops import Flag, Walk
from shapec.lower.rules.operands import Row, Truth
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model import exprs
from shapec.model.exprs import Expr, Rule
from shapec.model.mentions import MAX_OPERANDS, mentioned


class RuleChecks:
    """Checks rules in order. One that is unknown fails only once none has turned out false."""

    def __init__(self, cx: Expressions) -> None:
        self.cx = cx
        self.body = cx.body
        self._deferred: list[tuple[Cond, Callable[[], None]]] = []
        self._rule: Rule
        self._undecided: Flag | None = None
        self._last: Expr | None = None

    def check(self, rules: Sequence[Rule], *, pass_if_unknown: bool = False) -> None:
        body = self.body
        for rule in rules:
            self._rule, self._undecided = rule, None
            self._last = rule.condition if rule is rules[-1] else None
            if not (pass_if_unknown or rule.pass_if_unknown):
                self._undecided = Flag(body, body.placeholder(), "undecided")
            self._require(rule.condition, NO_VARIABLES)
            if self._undecided and self._undecided.name:
                fail = partial(self._fail, rule, "UNKNOWN", rule.condition, NO_VARIABLES)
                self._deferred.append((self._undecided.is_set, fail))
        for cond, refuse in self._deferred:
            body.when(cond, refuse)

    def _require(self, expr: Expr, env: Env, whole: Expr | None = None) -> None:
        """`whole` is the `or` that `expr` ends, and is reported in its place."""
        match expr:
            case (
                exprs.Logic(op="and", operands=parts)
                | exprs.Reduce(op="all", items=exprs.Items(elements=parts))
            ):
                for part in parts:
                    self._require(part, env)
            case exprs.Logic(op="or"):
                self._require_any(expr, env)
            case exprs.Reduce(op="all", items=exprs.Comprehension() as items):
                self._require_each(items, env)
            case exprs.Call(function=function) if not (
                function.returns or self._rule.message or whole
            ):
                self._require_relation(expr, env)
            case _:
                self._conclude(self.cx.truth(expr, env), whole or expr, env)

    def _require_any(self, expr: exprs.Logic, env: Env) -> None:
        body = self.body
        *tests, last = [partial(self.cx.truth, operand, env) for operand in expr.operands]
        excused = logic.junction(body, "or", tests)
        if excused.certain:
            body.when(excused.false, partial(self._require, expr.operands[-1], env, expr))
        else:
            self._conclude(logic.junction(body, "or", [lambda: excused, last]), expr, env)

    def _require_each(self, items: exprs.Comprehension, env: Env) -> None:
        body = self.body
        walk = Walk(body, comprehensions.comprehension(self.cx, items, env, rows=True))
        walk.end_stalls(self._undecided)
        for scope, row in walk.read():
            assert isinstance(row, Row)
            inner = {**env, **dict(zip(comprehensions.variables(items), row.parts, strict=True))}
            with body.inside(scope):
                self._require(items.element, inner)
        if self._undecided:
            body.when(negate(walk.known), self._undecided.set)

    def _require_relation(self, call: exprs.Call, env: Env) -> None:
        """Lets the relation say which of its own rules failed."""
        body, callee = self.body, self.cx.callee(call.function)
        args, known = call_sites.arguments(self.cx, call, env)
        ends_all = call is self._last and self._undecided and not self._deferred
        if known is TRUE and (ends_all or "UNKNOWN" not in callee.causes):
            structs = [self.cx.earlier(x, env) for x in (call.receiver, *call.args) if x]
            succeeds = fast_paths.passes_for(callee, structs)
            body.emit(c.Try(callee.call(args), tuple(callee.causes), succeeds))
            return
        if known is FALSE:
            self._defer(TRUE, partial(self._fail, self._rule, "UNKNOWN", call, env))
            return
        status = call_sites.call_quietly(body, callee, args, known, "outcome")
        unknown = is_status(status, "UNKNOWN")
        explain = partial(call_sites.explain, callee, args, status)
        failed = both(negate(is_status(status, "OK")), negate(unknown))
        body.leave_if(failed, explain(*callee.causes - {"UNKNOWN"}))
        if known is TRUE:
            self._defer(unknown, partial(body.leave, explain("UNKNOWN")))
        else:
            self._defer(unknown, partial(self._fail, self._rule, "UNKNOWN", call, env))

    def _conclude(self, outcome: Truth, expr: Expr, env: Env) -> None:
        self.body.when(outcome.false, partial(self._fail, self._rule, "INVALID", expr, env))
        if not outcome.certain and self._undecided:
            self._defer(
                negate(outcome.decided or outcome.true),
                partial(self._fail, self._rule, "UNKNOWN", expr, env),
            )

    def _defer(self, cond: Cond, refuse: Callable[[], None]) -> None:
        if self._undecided and self.body.scope is self.body.root:
            self._deferred.append((cond, refuse))
        elif self._undecided:
            self.body.when(cond, self._undecided.set)

    def _fail(self, rule: Rule, status: str, expr: Expr, env: Env) -> None:
        words = quoted(rule.message) if rule.message and status == "INVALID" else "NULL"
        details = quoted(expr.text), words, *shown(self.body, self._operands(expr, env))
        record = c.call("SHAPEC_FAIL", "err", f"SHAPEC_{status}", *details)
        self.body.leave(c.Return(record, (FALSE_RULE if status == "INVALID" else status,)))

    def _operands(self, expr: Expr, env: Env) -> list[Labelled]:
        """The values that are at hand, or that can be had for nothing."""
        found: dict[str, Labelled] = {}
        for operand in mentioned(expr):
            if operand.text not in found and len(found) < MAX_OPERANDS:
                value = self.cx.earlier(operand, env) or self.body.attempt(
                    partial(self.cx.lower, operand, env)
                )
                if value is not None:
                    found[operand.text] = operand.text, branches.current(self.body, value)
        loop = [
            (variable.name, value) for variable, value in env.items() if variable.name not in found
        ]
        return [*list(found.values())[: max(MAX_OPERANDS - len(loop), 2)], *loop]
