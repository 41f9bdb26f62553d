"""The C function that does the work of a function, a relation or a type's invariants.

It trusts its arguments to be valid, and is what expressions call.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from shapec.faults import Fault, FaultError
from shapec.lower import checks, names, storage
from shapec.lower.cfunction import CFunction
from shapec.lower.check_tree import Check, guarded
from shapec.lower.rules import branches, call_sites, coerce, early_exits, fast_paths, passes, places
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder, TooLargeError
from shapec.lower.rules.comparisons import Equality
from shapec.lower.rules.compiler import NO_VARIABLES, Callee
from shapec.lower.rules.conditions import equals, negate
from shapec.lower.rules.expressions import Expressions, enclosed
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.lets import Lets, NeedsSharingError, Shared, parts_of
from shapec.lower.rules.operands import Int, Operand
from shapec.lower.rules.rule_checks import RuleChecks
from shapec.lower.rules.switches import Cases
from shapec.model import exprs
from shapec.model.types import BOOL, DIM, Compound, Field, Function, Item, Struct, Union

_DEEPEST_NESTING = 8
INLINE_WEIGHT = 60  # lines, with those of what it calls


class Signature:
    """The C parameters of a function or of invariants, but for `out`."""

    def __init__(self, target: Function | Compound) -> None:
        self.owner = target if isinstance(target, Compound) else target.owner
        self.schema = target.schema
        self.names: dict[Field, tuple[str, str]] = {}
        self.declarations: dict[str, str] = {}
        if self.owner:
            self.declarations["v"] = f"const {names.type_name(self.owner)} *v"
        if isinstance(target, Function):
            self.names = names.Scope(target.schema).params(list(target.params.values()))
        for param, pair in self.names.items():
            self.declarations.update(zip(pair, storage.params(param, *pair), strict=False))
            if param.optional and not param.container:
                self.declarations[pair[0]] = storage.nullable_param(param.item, pair[0])
        self.declarations["err"] = "shapec_error *err"
        self.index = self._unused("i")  # names the counter of a loop over an argument
        self.kept = self._unused("let")  # names the values of shared lets

    def _unused(self, name: str) -> str:
        while name in self.declarations:
            name += "_"
        return name

    def with_result(self, returns: Item | None) -> dict[str, str]:
        return (
            {"out": f"{names.item_type(returns)} *out", **self.declarations}
            if returns
            else self.declarations
        )

    def validation(self, *, of_structs: bool = True) -> list[Check]:
        """The statements that refuse a receiver or an argument that is not valid."""
        found: list[Check] = []
        if of_structs and isinstance(self.owner, (Struct, Union)):
            found += checks.check_item(Item(self.owner), "*v", checks.HERE)
        for param, (name, count) in self.names.items():
            if of_structs or not isinstance(param.item.type, Compound):
                found += checks.check_argument(param, name, count, self.index)
            elif param.container:
                length = checks.check_length(param.length, count, checks.field_place(param.name))
                found += guarded(name, length) if param.optional else length
        return found

    def begin(self, equality: Equality, lets: Lets) -> Expressions:
        body = Builder(self.schema, [*self.declarations, self.kept])
        receiver = places.pointed_to(self.owner, "v", self.owner) if self.owner else None
        params = {param: places.parameter(body, param, *pair) for param, pair in self.names.items()}
        cx = Expressions(body, receiver, params, equality, lambda target: lowered(target).callee)
        cx.lets = lets
        cx.given = {p: negate(equals(x[0], "NULL")) for p, x in self.names.items() if p.optional}
        cx.passed = {p: list(self.names[p][: 2 if p.container else 1]) for p in cx.given}
        return cx


class Lowered(NamedTuple):
    functions: list[CFunction]  # the one that `callee` names is the last
    callee: Callee


class _Result:
    """Returns a function's value, from each arm of a conditional by itself."""

    def __init__(self, cx: Expressions, item: Item) -> None:
        self.cx = cx
        self.item = item
        self.spans: list[tuple[int, int]] = []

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
            cases = Cases(cx, expr, NO_VARIABLES)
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


def _write(
    target: Function | Compound,
    name: str,
    returns: Item | None,
    work: Callable[[Expressions], list[tuple[int, int]]],
) -> Lowered:
    signature, stem = Signature(target), name.removesuffix("_").removesuffix("_impl")
    lets = Lets(target.lets, _shared(target)) if isinstance(target, Function) else Lets(())
    equality = Equality(stem)
    try:
        lets.start(cx := signature.begin(equality, lets))
        spans = work(cx)
    except NeedsSharingError:
        assert isinstance(target, Function)
        lets = Shared(
            target, stem, signature.kept, signature.declarations, partial(signature.begin, equality)
        )
        lets.start(cx := signature.begin(equality, lets))
        spans = work(cx)

    statements = cx.body.statements()
    causes = c.causes_of(statements)
    pointers = [x.address for x in cx.structs()]
    is_optional = any(param.optional for param in signature.names)
    guards = None if cx.checks is None or is_optional else fast_paths.fused(cx.checks, pointers)
    function = passes.define("shapec_status", name, signature.with_result(returns), statements)
    weight = len(function.body) + cx.weight
    helpers = _called([*filter(None, equality.helpers.values()), *lets.helpers], function)
    if isinstance(lets, Shared):
        lets.finish([helper for helper in helpers if helper in lets.helpers])
    if weight > INLINE_WEIGHT or cx.body.c_only or isinstance(lets, Shared):
        function.linkage, weight = "extern", 1
    span = (min(low for low, _ in spans), max(high for _, high in spans)) if spans else None
    callee = Callee(name, causes, weight, span, None, guards, cx.structs())
    return Lowered([*helpers, function], callee)


def _called(helpers: list[CFunction], function: CFunction) -> list[CFunction]:
    """The helpers that `function` reaches. Others were made for code that turned out dead."""
    reached = [function]
    for caller in reached:
        reached += [x for x in helpers if x.name in caller.uses and x not in reached]
    return [helper for helper in helpers if helper in reached]


def _check(target: Function | Compound, cx: Expressions) -> list[tuple[int, int]]:
    result = (
        _Result(cx, target.returns) if isinstance(target, Function) and target.returns else None
    )

    def finish() -> None:
        if isinstance(target, Function) and not cx.has_exits:
            cx.checks = list(cx.body.root.statements) if cx.body.scope is cx.body.root else None
        if result and isinstance(target, Function) and target.value:
            result.deliver(target.value)
        else:
            cx.body.leave(c.Return("SHAPEC_OK"))

    if isinstance(target, Compound):
        RuleChecks(cx, pass_if_unknown=True).check(target.invariants, finish)
    else:
        RuleChecks(cx).check(target.rules, finish)
    return result.spans if result else []


def _give(value: exprs.Expr, item: Item, cx: Expressions) -> list[tuple[int, int]]:
    result = _Result(cx, item)
    result.deliver(value)
    return result.spans


@cache
def _parts(function: Function) -> list[exprs.Expr]:
    return parts_of(function.rules, function.value, *[let.value for let in function.lets])


def _shared(function: Function) -> set[exprs.Let]:
    """The lets that it names more than once."""
    uses = Counter(x.target for x in _parts(function) if isinstance(x, exprs.Name))
    return {let for let in function.lets if uses[let] > 1}


@cache
def lowered(target: Function | Compound) -> Lowered:
    if isinstance(target, Function):
        # Ahead of their calls, where the depth of each would add to that of its callers.
        for part in _parts(target):
            if isinstance(part, exprs.Call):
                lowered(part.function)
    try:
        return _lowered(target)
    except TooLargeError:
        what = "the invariants of " if isinstance(target, Compound) else ""
        message = f"{what}{target.name} would be too large in C"
        hint = "a computed list is written out at each use: move some of the work into functions"
        raise FaultError(Fault(target.place, message, hint)) from None


def _lowered(target: Function | Compound) -> Lowered:
    if not isinstance(target, Function):
        assert isinstance(target, (Struct, Union))
        return _write(target, names.method(target, "invariants_"), None, partial(_check, target))
    stem = names.function(target, "" if target.returns else "check")
    name = f"{stem}_impl_" if Signature(target).validation() else stem
    main = _write(target, name, target.returns, partial(_check, target))
    if target.returns or "INVALID" not in main.callee.causes:
        return main
    # Here INVALID may be a division by zero, so an expression needs the verdict apart from it.
    holds = exprs.Logic(BOOL, target.name, "and", tuple(rule.condition for rule in target.rules))
    other = _write(target, f"{stem}_as_bool_", Item(BOOL), partial(_give, holds, Item(BOOL)))
    return Lowered(other.functions + main.functions, main.callee._replace(as_bool=other.callee))
