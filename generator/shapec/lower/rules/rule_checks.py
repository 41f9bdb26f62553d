"""Rules as checks that return early, and say what broke them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from shapec.exhaustive import assert_never
from shapec.lower.rules import (
    branches,
    call_sites,
    comparisons,
    comprehensions,
    early_exits,
    fast_paths,
    integers,
    logic,
    loops,
    proofs,
    sequences,
    switches,
    unique,
)
from shapec.lower.rules import tree as c
from shapec.lower.rules.compiler import FALSE_RULE, NO_VARIABLES, Env
from shapec.lower.rules.conditions import both, either, is_status, negate
from shapec.lower.rules.expressions import Expressions
from shapec.lower.rules.failures import Labelled, place, quoted, shown
from shapec.lower.rules.operands import Int, Operand, Row, Str, Truth
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model import exprs, mentions
from shapec.model.exprs import Expr, Rule
from shapec.model.mentions import Alike, All, Distinct, Each, Element, Guarded
from shapec.model.record import Record


class _Part(Record):
    """What lies around a part of a rule."""

    env: Env = NO_VARIABLES
    places: tuple[Element, ...] = ()
    is_direct: bool = False  # no loop, guard or message does, so a relation may word the failure


class RuleChecks:
    """Checks rules in order. One that is unknown fails only once none has turned out false."""

    def __init__(self, cx: Expressions, *, pass_if_unknown: bool = False) -> None:
        self.cx = cx
        self.body = cx.body
        self.pass_if_unknown = pass_if_unknown
        self._top = cx.body.scope
        self._deferred: list[tuple[Cond, Callable[[], None]]] = []
        self._open: list[Rule] = []  # that are not false, but may yet turn out unknown
        self._rule: Rule
        self._is_last = False
        self._undecided: loops.Flag | None = None  # None if the rule passes when it is unknown
        self._unknown: list[Cond] = []  # where it is, besides

    def check(self, rules: Sequence[Rule], then: Callable[[], None]) -> None:
        """`then` finishes the function. It may be called for several paths."""
        body = self.body
        for n, rule in enumerate(rules):
            if self.cx.lets.shared:
                early_exits.before(self.cx, rule.condition, partial(self._resume, rules[n:], then))
            self._rule, self._is_last = rule, rule is rules[-1]
            self._undecided, self._unknown = None, []
            if not (self.pass_if_unknown or rule.pass_if_unknown):
                self._undecided = loops.Flag(body, body.placeholder(), "undecided")
            waiting = len(self._deferred)
            self._require(rule.condition, _Part(is_direct=not rule.message))
            unknown = either(*self._unknown, self._undecided.is_set) if self._undecided else FALSE
            if unknown is not FALSE:
                self._deferred.append((unknown, partial(self._give_up, rule)))
            is_open = len(self._deferred) > waiting
            self._open += [rule] * is_open
            proofs.assume(self.cx, [rule], are_decided=not (is_open or self.pass_if_unknown))
        for cond, refuse in self._deferred:
            body.when(cond, refuse)
        proofs.assume(self.cx, self._open, are_decided=True)
        then()

    def _resume(self, rules: Sequence[Rule], then: Callable[[], None]) -> None:
        """Checks the remaining rules within a branch."""
        branch = RuleChecks(self.cx)
        branch._deferred, branch._open = list(self._deferred), list(self._open)
        branch.check(rules, then)

    def _require(self, expr: Expr, at: _Part, whole: Expr | None = None) -> None:
        """`whole` is the `or` that `expr` ends, and is reported in its place."""
        match parts := mentions.split(expr, at.places):
            case All():
                for part in parts.parts:
                    self._require(part, at)
            case Guarded():
                self._require_any(expr, parts, at._replace(is_direct=False), whole)
            case Each():
                self._require_each(parts, at.env)
            case Distinct():
                self._require_distinct(parts, at.env)
            case Alike():
                self._require_alike(parts, at)
            case exprs.Switch():
                cases = switches.Cases(self.cx, parts, at.env)
                self._defer(negate(cases.subject.known))
                cases.fork([partial(self._require, result, at) for result in parts.results])
            case None if (
                at.is_direct and isinstance(expr, exprs.Call) and not expr.function.returns
            ):
                self._require_relation(expr, at.env)
            case None:
                self._conclude(self.cx.truth(expr, at.env), whole or expr, at)
            case _:
                assert_never(parts)

    def _require_any(self, expr: Expr, parts: Guarded, at: _Part, whole: Expr | None) -> None:
        body, has_parts = self.body, mentions.has_parts(expr)
        *tests, last = [partial(self.cx.truth, x, at.env) for x in (*parts.guards, parts.last)]
        excused = logic.junction(body, "or", tests)
        if excused.certain or has_parts:
            blamed = None if has_parts else whole or expr
            body.when(excused.false, partial(self._require, parts.last, at, blamed))
            # Beside a guard that is unknown, the rule cannot be false.
            body.when(negate(excused.known), lambda: self._defer(negate(last().true)))
        else:
            self._conclude(logic.junction(body, "or", [lambda: excused, last]), whole or expr, at)

    def _require_each(self, each: Each, env: Env) -> None:
        body, items = self.body, each.items
        walk = loops.Walk(body, comprehensions.comprehension(self.cx, items, env, rows=True))
        walk.end_stalls(self._undecided)
        for scope, row in walk.read():
            assert isinstance(row, Row)
            inner = {**env, **dict(zip(comprehensions.variables(items), row.parts, strict=True))}
            at = partial(self._places, each.places[: mentions.MAX_PLACES], inner)
            with body.inside(scope), body.at_element(at):
                self._require(items.element, _Part(inner, each.places))
        self._defer(negate(walk.known))

    def _require_distinct(self, rule: Distinct, env: Env) -> None:
        def refuse(position: Int, item: Operand) -> None:
            self._refuse(
                None, _Part({rule.position: position, rule.item: item, **env}, rule.places)
            )

        outcome = unique.unique(self.body, self.cx.seq(rule.items, env), refuse)
        if not outcome.certain:
            self._defer(negate(outcome.true))

    def _require_alike(self, rule: Alike, at: _Part) -> None:
        body = self.body
        a, b = (loops.measured(body, self.cx.seq(side, at.env)) for side in rule.sides)

        def refuse(position: Int, row: Row) -> None:
            pair = dict(zip(rule.items, row.parts, strict=True))
            self._refuse(None, _Part({rule.position: position, **pair, **at.env}, rule.places))

        def compare() -> None:
            sizes = sequences.size_of(a), sequences.size_of(b)
            here = at._replace(env={**dict(zip(rule.lengths, sizes, strict=True)), **at.env})
            body.when(
                integers.holds(body, sizes[0], "!=", sizes[1]), partial(self._refuse, None, here)
            )
            if not body.scope.dead:
                self._defer(negate(comparisons.pairwise(body, a, b, refuse).true))

        known = body.simplify(both(a.known, b.known))
        body.when(known, compare)
        self._defer(negate(known))

    def _require_relation(self, call: exprs.Call, env: Env) -> None:
        """Lets the relation say which of its own rules failed."""
        body, callee = self.body, self.cx.callee(call.function)
        args, known = call_sites.arguments(self.cx, call, env)
        is_whole = call is self._rule.condition and self._undecided is not None
        ends_all = is_whole and self._is_last and not self._deferred
        if known is TRUE and (ends_all or "UNKNOWN" not in callee.causes):
            structs = [self.cx.earlier(x, env) for x in (call.receiver, *call.args) if x]
            succeeds = fast_paths.passes_for(callee, structs)
            body.emit(c.Try(callee.call(args), tuple(callee.causes), succeeds))
            return
        if known is FALSE:
            self._defer(TRUE)
            return
        status = call_sites.call_quietly(body, callee, args, known, "outcome")
        unknown = is_status(status, "UNKNOWN")
        explain = partial(call_sites.explain, callee, args, status)
        failed = both(negate(is_status(status, "OK")), negate(unknown))
        body.leave_if(failed, explain(*callee.causes - {"UNKNOWN"}))
        if is_whole and "UNKNOWN" in callee.causes:
            self._deferred.append((both(known, unknown), partial(body.leave, explain("UNKNOWN"))))
        self._defer(negate(known) if is_whole else unknown)

    def _conclude(self, outcome: Truth, expr: Expr, at: _Part) -> None:
        self.body.when(outcome.false, partial(self._refuse, expr, at))
        if not outcome.certain:
            self._defer(negate(outcome.decided or outcome.true))

    def _defer(self, unknown: Cond) -> None:
        if self._undecided and self.body.scope is self._top:
            self._unknown.append(unknown)
        elif self._undecided:
            self.body.when(unknown, self._undecided.set)

    def _refuse(self, expr: Expr | None, at: _Part) -> None:
        elements, operands = mentions.report(expr, at.env, at.places)
        details: list[c.Expr] = [quoted(self._rule.message) if self._rule.message else "NULL"]
        details += self._places(elements, at.env)
        details += shown(self.body, self._values([(x.text, x) for x in operands], at.env))
        self._leave(self._rule, "INVALID", details, FALSE_RULE)

    def _places(self, elements: Sequence[Element], env: Env) -> list[c.Expr]:
        found = []
        for label, key in self._values([(x.label, x.key) for x in elements], env):
            if isinstance(key, Str):
                found.append(place(label, key.data, key.size.code))
            else:
                assert isinstance(key, Int)
                found.append(place(label, integers.subscript(key)))
        return found

    def _give_up(self, rule: Rule) -> None:
        operands = [(x.text, x) for x in mentions.inputs(rule.condition)]
        details = shown(self.body, self._values(operands, NO_VARIABLES))
        self._leave(rule, "UNKNOWN", ["NULL", *details], "UNKNOWN")

    def _leave(self, rule: Rule, status: str, details: list[c.Expr], cause: str) -> None:
        text = quoted(rule.condition.text)
        record = c.call("SHAPEC_FAIL", "err", f"SHAPEC_{status}", text, *details)
        self.body.leave(c.Return(record, (cause,)))

    def _values(self, operands: list[tuple[str, Expr]], env: Env) -> list[Labelled]:
        """Most are at hand. One that was worked out within a branch is worked out again."""
        body = self.body
        body.is_repeating = True
        values = [(label, branches.current(body, self.cx.lower(x, env))) for label, x in operands]
        body.is_repeating = False
        return values
