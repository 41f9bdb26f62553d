"""The C function that does the work of a function, a relation or a type's invariants.

It trusts its arguments to be valid, and is what expressions call.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

from shapec.faults import Fault, FaultError
from shapec.lower import checks, names, storage
from shapec.lower.cfunction import CFunction
from shapec.lower.check_tree import Check, guarded
from shapec.lower.rules import fast_paths, passes, places, results
from shapec.lower.rules import tree as c
from shapec.lower.rules.builder import Builder, Helpers, TooLargeError
from shapec.lower.rules.compiler import Callee
from shapec.lower.rules.conditions import equals, negate
from shapec.lower.rules.expressions import Expressions
from shapec.lower.rules.lets import Lets, NeedsSharingError, Shared, parts_of
from shapec.lower.rules.rule_checks import RuleChecks
from shapec.model import exprs
from shapec.model.record import Record
from shapec.model.types import BOOL, Compound, Field, Function, Item, Struct, Union

INLINE_WEIGHT = 60  # lines, with those of what it calls


class Signature:
    """The C parameters of a function or of invariants, but for `out`."""

    def __init__(self, target: Function | Compound) -> None:
        self.target = target
        self.owner = target if isinstance(target, Compound) else target.owner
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
        result = {"out": f"{names.item_type(returns)} *out"} if returns else {}
        return result | self.declarations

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

    def begin(self, stem: str, helpers: Helpers, lets: Lets) -> Expressions:
        body = Builder(self.target.schema, [*self.declarations, self.kept], stem, helpers)
        receiver = places.pointed_to(self.owner, "v", self.owner) if self.owner else None
        params = {param: places.parameter(body, param, *pair) for param, pair in self.names.items()}
        cx = Expressions(body, receiver, params, _callee)
        cx.lets = lets
        for param, pair in self.names.items():
            if param.optional:
                cx.given[param] = negate(equals(pair[0], "NULL"))
                cx.passed[param] = list(pair if param.container else pair[:1])
        return cx


class Lowered(Record):
    functions: list[CFunction]  # the one that `callee` names is the last
    callee: Callee
    signature: Signature


def _write(
    signature: Signature,
    name: str,
    rules: Sequence[exprs.Rule],
    value: exprs.Expr | None = None,
    returns: Item | None = None,
) -> Lowered:
    """A function that checks `rules`, and then gives `value`."""
    target, stem = signature.target, name.removesuffix("_").removesuffix("_impl")
    is_function = isinstance(target, Function)
    comparers: Helpers = {}
    tests: list[c.Statement] | None = None  # the statements up to the end of the rules
    spans: list[tuple[int, int]] = []

    def finish(cx: Expressions) -> None:
        nonlocal tests
        if is_function and not cx.has_exits:
            tests = list(cx.body.root.statements) if cx.body.scope is cx.body.root else None
        if value and returns:
            results.Result(cx, returns, spans).deliver(value)
        else:
            cx.body.leave(c.Return("SHAPEC_OK"))

    lets = Lets(target.lets, _shared(target)) if isinstance(target, Function) else Lets(())
    while True:
        try:
            lets.start(cx := signature.begin(stem, comparers, lets))
            RuleChecks(cx, pass_if_unknown=not is_function).check(rules, partial(finish, cx))
            break
        except NeedsSharingError:  # which `Shared` never raises
            assert isinstance(target, Function)
            begin = partial(signature.begin, stem, comparers)
            lets = Shared(target, stem, signature.kept, signature.declarations, begin)
            tests, spans = None, []

    statements, structs = cx.body.statements(), cx.structs()
    causes, guards = c.causes_of(statements), None
    if tests is not None and not cx.given:
        guards = fast_paths.fused(tests, [x.address for x in structs])
    function = passes.define("shapec_status", name, signature.with_result(returns), statements)
    weight = len(function.body) + cx.weight
    helpers = _called([*filter(None, comparers.values()), *lets.helpers], function)
    if isinstance(lets, Shared):
        lets.finish([helper for helper in helpers if helper in lets.helpers])
    if weight > INLINE_WEIGHT or cx.body.c_only or isinstance(lets, Shared):
        function.linkage, weight = "extern", 1
    span = (min(low for low, _ in spans), max(high for _, high in spans)) if spans else None
    callee = Callee(name, causes, weight, span, None, guards, structs)
    return Lowered([*helpers, function], callee, signature)


def _called(helpers: list[CFunction], function: CFunction) -> list[CFunction]:
    """The helpers that `function` reaches. Others were made for code that turned out dead."""
    reached = [function]
    for caller in reached:
        reached += [x for x in helpers if x.name in caller.uses and x not in reached]
    return [helper for helper in helpers if helper in reached]


def _callee(target: Function | Compound) -> Callee:
    return lowered(target).callee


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
    signature = Signature(target)
    if not isinstance(target, Function):
        return _write(signature, names.method(target, "invariants_"), target.invariants)
    stem = names.function(target, "" if target.returns else "check")
    name = f"{stem}_impl_" if signature.validation() else stem
    main = _write(signature, name, target.rules, target.value, target.returns)
    if target.returns or "INVALID" not in main.callee.causes:
        return main
    # Here INVALID may be a division by zero, so an expression needs the verdict apart from it.
    holds = exprs.Logic(BOOL, target.name, "and", tuple(rule.condition for rule in target.rules))
    other = _write(signature, f"{stem}_as_bool_", (), holds, Item(BOOL))
    callee = main.callee._replace(as_bool=other.callee)
    return Lowered(other.functions + main.functions, callee, signature)
