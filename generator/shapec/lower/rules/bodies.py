"""The C function that does the work of a function, a relation or a type's invariants.

It trusts its arguments to be valid, and is what expressions call.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from shapec.faults import Fault, FaultError
from shapec.lower import checks, names, storage
from shapec.lower.cfunction import CFunction, Linkage, identifiers, unused
from shapec.lower.rules import calls, forms, giving, places
from shapec.lower.rules.body import Body, TooLargeError
from shapec.lower.rules.calls import Callee
from shapec.lower.rules.conds import TRUE, flag, negate
from shapec.lower.rules.equality import Equality
from shapec.lower.rules.expressions import NO_VARIABLES, Lowering
from shapec.lower.rules.failures import Blame, fail_if
from shapec.lower.rules.lets import Lets, NeedsSharingError, Shared
from shapec.lower.rules.statements import causes_of, lines_of, sweep
from shapec.lower.rules.values import Int, Operand
from shapec.lower.rules.verdicts import Verdicts
from shapec.model import exprs
from shapec.model.types import BOOL, DIM, Compound, Field, Function, Item, Struct, Union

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
            if param.optional:
                self.declarations[pair[0]] = storage.nullable_param(param.item, pair[0])
        self.declarations["err"] = "shapec_error *err"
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

    def validation(self) -> list[str]:
        """The statements that refuse a receiver or an argument that is not valid."""
        lines = []
        if isinstance(self.owner, (Struct, Union)):
            lines += checks.check_item(Item(self.owner), "*v", checks.HERE)
        for param, (name, count) in self.names.items():
            lines += checks.check_argument(param, name, count, self._unused("i"))
        return lines

    def begin(self, equality: Equality) -> Lowering:
        body = Body(self.schema, [*self.declarations, self.kept])
        receiver = places.pointed_to(self.owner, "v") if self.owner else None
        params = {param: places.parameter(body, param, *pair) for param, pair in self.names.items()}
        cx = Lowering(body, receiver, params, equality, lambda target: lowered(target).callee)
        cx.given = {param: flag(name) for param, (name, _) in self.names.items() if param.optional}
        return cx


class Lowered(NamedTuple):
    functions: list[CFunction]  # the one that `callee` names is the last
    callee: Callee


class _Result:
    """Returns a function's value, from each arm of a conditional by itself."""

    def __init__(self, cx: Lowering, item: Item) -> None:
        self.cx = cx
        self.item = item
        self.spans: list[tuple[int, int]] = []

    def deliver(self, expr: exprs.Expr, around: tuple[exprs.ExprType, ...] = ()) -> None:
        cx, body = self.cx, self.cx.body
        while isinstance(expr, exprs.Choice) and not body.scope.dead:
            around = (expr.type, *around) if expr.type not in around else around
            cond = cx.truth(expr.condition, NO_VARIABLES)
            if not cond.certain:
                unknown = partial(self._hand_back, forms.unknown(expr.type), expr.condition.text)
                body.when(negate(cond.known), unknown)
            body.when(cond.true, partial(self.deliver, expr.then, around))
            if not cond.certain:
                body.scope.facts.assume(cond.false)
            expr = expr.otherwise
        if (
            isinstance(expr, exprs.Call)
            and expr.function.returns == self.item
            and all(type is expr.type for type in around)
        ):
            self._pass_through(expr)
        elif not body.scope.dead:
            self._hand_back(cx.chosen(expr, around, NO_VARIABLES, "result"), expr.text)

    def _pass_through(self, call: exprs.Call) -> None:
        """Has a callee write the result, where its failures mean the same here."""
        cx = self.cx
        args, known = calls.arguments(cx, call, NO_VARIABLES)
        callee = cx.find(call.function)
        unknown = ("UNKNOWN",) if "UNKNOWN" in callee.causes else ()
        if known is not TRUE or (unknown and self.item.type is DIM):
            self._hand_back(calls.call(cx, call, args, known, "result"), call.text)
            return
        self.spans += [callee.span] if callee.span else []
        text = calls.spell_call(cx.callee(call.function), ["out", *args], "err")
        cx.body.leave(f"return {text};", *callee.failures, *unknown)

    def _hand_back(self, value: Operand, source: str) -> None:
        body, item = self.cx.body, self.item
        value = giving.give(body, value, item, "result", source)
        fail_if(body, negate(giving.needs(value, item)), "UNKNOWN", "is unknown", Blame(source))
        value = forms.current(body, value)
        if isinstance(value, Int) and not body.scope.dead:
            self.spans.append(value.span)
        giving.store(body, value, item, "*out")
        body.leave("return SHAPEC_OK;")


def _write(
    target: Function | Compound,
    name: str,
    returns: Item | None,
    work: Callable[[Lowering], list[tuple[int, int]]],
) -> Lowered:
    signature, stem = Signature(target), name.removesuffix("_").removesuffix("_trusted")
    lets = Lets(target.lets if isinstance(target, Function) else ())
    equality = Equality(stem)
    try:
        lets.start(cx := signature.begin(equality))
        spans = work(cx)
    except NeedsSharingError:
        assert isinstance(target, Function)
        lets = Shared(
            target, stem, signature.kept, signature.declarations, partial(signature.begin, equality)
        )
        lets.start(cx := signature.begin(equality))
        spans = work(cx)

    statements = sweep(cx.body.opening + cx.body.root.statements)
    params, lines = signature.with_result(returns), lines_of(statements)
    lines = unused(list(params), lines) + lines
    weight = len(lines) + cx.weight
    helpers = _called(
        [helper for helper in equality.helpers.values() if helper] + lets.helpers, lines
    )
    linkage: Linkage = "inline"
    if isinstance(lets, Shared):
        lets.finish([helper for helper in helpers if helper in lets.helpers])
    if weight > INLINE_WEIGHT or cx.body.c_only or isinstance(lets, Shared):
        linkage, weight = "extern", 1
    function = CFunction("shapec_status", name, list(params.values()), lines, linkage, public=False)
    span = (min(low for low, _ in spans), max(high for _, high in spans)) if spans else None
    return Lowered([*helpers, function], Callee(name, causes_of(statements), weight, span))


def _called(helpers: list[CFunction], lines: Sequence[str]) -> list[CFunction]:
    """The helpers that `lines` reach. Others were made for code that turned out dead."""
    reached: list[CFunction] = []
    pending = [lines] if helpers else []
    while pending:
        used = identifiers("\n".join(pending.pop()))
        found = [helper for helper in helpers if helper.name in used and helper not in reached]
        reached += found
        pending += [helper.body for helper in found]
    return [helper for helper in helpers if helper in reached]


def _check(target: Function | Compound, cx: Lowering) -> list[tuple[int, int]]:
    if isinstance(target, Compound):
        Verdicts(cx).check(target.invariants, pass_if_unknown=True)
    else:
        Verdicts(cx).check(target.rules)
        if target.returns and target.value:
            return _give(target.value, target.returns, cx)
    cx.body.leave("return SHAPEC_OK;")
    return []


def _give(value: exprs.Expr, item: Item, cx: Lowering) -> list[tuple[int, int]]:
    result = _Result(cx, item)
    result.deliver(value)
    return result.spans


def _callees(pending: list[object]) -> Iterator[Function]:
    while pending:
        part = pending.pop()
        if isinstance(part, exprs.Call):
            yield part.function
        if isinstance(part, tuple):  # as every node is
            pending += part


@cache
def lowered(target: Function | Compound) -> Lowered:
    if isinstance(target, Function):
        # Ahead of their calls, where the depth of each would add to that of its callers.
        for callee in _callees([target.rules, target.value, *[x.value for x in target.lets]]):
            lowered(callee)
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
    name = f"{stem}_trusted_" if Signature(target).validation() else stem
    main = _write(target, name, target.returns, partial(_check, target))
    if target.returns or "INVALID" not in main.callee.causes:
        return main
    # Here INVALID may be a division by zero, so an expression needs the verdict apart from it.
    holds = exprs.Logic(BOOL, target.name, "and", tuple(rule.condition for rule in target.rules))
    other = _write(target, f"{stem}_as_bool_", Item(BOOL), partial(_give, holds, Item(BOOL)))
    return Lowered(other.functions + main.functions, main.callee._replace(as_bool=other.callee))
