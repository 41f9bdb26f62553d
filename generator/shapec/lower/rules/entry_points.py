"""The functions that C programs call: each validates its arguments, and then does the work."""

from __future__ import annotations

from collections.abc import Sequence

from shapec.lower import checks, comments, names, traversal
from shapec.lower.cfunction import OUTPUT, CFunction
from shapec.lower.check_tree import Check, with_status
from shapec.lower.rules import fast_paths, integers, places
from shapec.lower.rules import tree as c
from shapec.lower.rules.compiler import NO_VARIABLES, Callee
from shapec.lower.rules.conditions import Facts, both, either, flag, is_status, negate
from shapec.lower.rules.function_bodies import Signature, lowered
from shapec.lower.rules.integers import holds
from shapec.lower.rules.lets import Lets
from shapec.lower.rules.operands import U64_MAX, Int, Ref
from shapec.lower.rules.passes import define
from shapec.lower.rules.printer import Printer
from shapec.lower.rules.tree import FALSE, TRUE, Cond
from shapec.model import exprs
from shapec.model.types import (
    DIM,
    USIZE,
    Bool,
    Compound,
    Dim,
    Enum,
    Field,
    Float,
    Function,
    Integer,
    Struct,
)

_MOST_FIELDS_COPIED = 16


def lower_invariants(type: Compound) -> list[CFunction]:
    return lowered(type).functions if type.invariants else []


def lower_function(function: Function) -> list[CFunction]:
    work = lowered(function)
    signature = work.signature
    *private, impl = work.functions
    name = names.function(function, "" if function.returns else "check")
    params = signature.with_result(function.returns)
    entry = impl
    if impl.name != name:
        private.append(impl)
        entry = _wrapper(name, params, signature.validation(), impl.name)
        entry.linkage = impl.linkage
    public, inner = [entry], impl.name
    if function.returns and (fast := _offset(function, signature, work.callee, f"{name}_explain_")):
        if impl.name != name and not any(x.endswith("_validate") for x in c.names_used(fast)):
            impl.linkage, inner = "extern", name  # it now runs only to explain a failure
        inner = name if entry is impl else inner
        cold = CFunction(
            "shapec_status",
            f"{name}_explain_",
            entry.params,
            entry.body,
            "extern",
            public=False,
            attribute="cold",
            uses=entry.uses,
        )
        entry = define("shapec_status", name, params, fast)
        entry.attribute = "hot"
        public = [cold, entry]
    entry.public, entry.doc, entry.nodiscard = True, comments.function_doc(function), True
    if signature.owner or any(isinstance(x.item.type, Compound) for x in signature.names):
        first = [*Printer().lines(_assertions(signature)), *signature.validation(of_structs=False)]
        public.append(_wrapper(f"{name}_trusted", params, first, inner))
        public[-1].yields_name = True
    if not function.returns:
        public.append(_relation_test(function, signature, work.callee))
    for each in public if function.returns and function.schema.c.inline else ():
        if each.public and each.linkage == "inline" and not (each.yields_name and inner == name):
            each.body = [OUTPUT, *each.body]
    return private + public


def _wrapper(name: str, params: dict[str, str], first: list[Check], inner: str) -> CFunction:
    body = with_status([*first, f"return {inner}({', '.join(params)});"])
    declarations, uses = list(params.values()), frozenset([inner])
    return CFunction("shapec_status", name, declarations, body, nodiscard=True, uses=uses)


def _is_valid(type: Compound, pointer: c.Expr) -> Cond:
    return is_status(c.call(names.method(type, "validate"), pointer, "NULL"), "OK")


def _assertions(signature: Signature) -> list[c.Statement]:
    """That the receiver and the struct arguments are valid."""

    def asserted(cond: Cond) -> c.Statement:
        return c.Do(c.call("SHAPEC_ASSERT", cond))

    owner, i = signature.owner, signature.index
    found = [asserted(_is_valid(owner, "v"))] if owner and checks.can_be_invalid(owner) else []
    for param, (name, count) in signature.names.items():
        if isinstance(type := param.item.type, Compound) and checks.can_be_invalid(type):
            valid = _is_valid(type, c.address(c.Index(name, i)) if param.container else name)
            check = asserted(either(negate(flag(name)), valid) if param.optional else valid)
            found.append(c.Loop(i, "size_t", count, [check]) if param.container else check)
    return found


def _relation_test(relation: Function, signature: Signature, callee: Callee) -> CFunction:
    check, params = names.function(relation, "check"), dict(signature.declarations)
    del params["err"]
    answer = _accepted(signature, callee, callee.passes)
    answer = answer or is_status(c.call(check, *params, "NULL"), "OK")
    test = define("bool", names.function(relation, "is"), params, [c.Return(answer)])
    test.public, test.doc = True, [f"Whether {check} gives SHAPEC_OK."]
    return test


def _accepted(signature: Signature, callee: Callee, passes: Cond | None) -> Cond | None:
    """That `passes` holds, and that the arguments are valid where it does not show that."""
    if passes is None:
        return None
    for param, pair in signature.names.items():
        is_struct = isinstance(param.item.type, Compound) and not param.container
        if not is_struct and checks.check_argument(param, *pair):
            return None
    facts = Facts()
    facts.assume(passes)

    def is_shown(owner: Ref, field: Field) -> bool:
        item = field.item
        if item.type is DIM and not (
            field.container or field.optional or item.min or item.max or item.one_of
        ):
            return facts.bounds.get(places.field_place(owner, field).term, (-2, 0))[0] >= 0
        return not checks.check_field(field, "v->")

    def is_valid(value: Ref) -> Cond:
        type = value.type
        simple = isinstance(type, Struct) and not type.invariants and not traversal.is_deep(type)
        if simple and all(is_shown(value, field) for field in type.fields.values()):
            return TRUE
        return _is_valid(type, value.address)

    return both(passes, *map(is_valid, callee.structs))


def _offset(
    function: Function, signature: Signature, callee: Callee, cold: str
) -> list[c.Statement]:
    """The fast path of a `ravel` of plain fields, which leaves failures to `cold`; or nothing."""
    value, item, required = function.value, function.returns, callee.passes
    if not (
        isinstance(value, exprs.Ravel)
        and isinstance(value.position, exprs.Items)
        and isinstance(value.dims, exprs.Items)
        and 0 < len(value.dims.elements) == len(value.position.elements)
        and item
        and isinstance(item.type, (Integer, Dim))
        and item.type is not USIZE
        and not item.one_of
        and required
    ):
        return []
    cx = signature.begin("", {}, Lets(()))
    body, elements = cx.body, value.position.elements + value.dims.elements
    numbers = body.attempt(lambda: [cx.integer(x, NO_VARIABLES) for x in elements])
    pointers = [x.address for x in callee.structs]
    if not numbers or body.root.statements:
        return []
    if not all(fast_paths.is_harmless(x.code, pointers) for x in numbers):
        return []
    with body.inside(body.child(required)):
        if item.type is DIM and body.simplify(both(*[x.known for x in numbers])) is not TRUE:
            return []  # an unknown offset is then no failure
    rank = len(numbers) // 2
    pairs = zip(numbers[:rank], numbers[rank:], strict=True)
    inside = both(*[both(holds(body, i, ">=", 0), holds(body, i, "<", n)) for i, n in pairs])
    accepted = _accepted(signature, callee, both(inside, required))
    if accepted is None or accepted is FALSE:
        return []
    with body.inside(body.child(inside)):
        besides = body.simplify(accepted)

    def array(hint: str, values: Sequence[Int]) -> str:
        return body.constant("uint64_t", hint, c.Braces(tuple(map(integers.as_unsigned, values))))

    arrays = array("position", numbers[:rank]), array("extents", numbers[rank:]), c.number(rank)
    plain = body.constant("bool", "plain", c.Call("shapec_ravel_is_plain", arrays))
    offset = body.constant("uint64_t", "offset", c.Call("shapec_ravel", arrays))
    result, (low, high) = integers.exact(offset, "uint64_t", 0, U64_MAX), places.bounds(item)
    fits = both(inside, flag(c.Call("shapec_ravel_fits", arrays)))
    in_bounds = holds(body, result, ">=", low), holds(body, result, "<=", high)
    accepted = both(either(flag(c.call("SHAPEC_LIKELY", plain)), fits), besides, *in_bounds)
    store = c.Assign(c.deref("out"), integers.converted(result, names.type_name(item.type)))
    body.emit(c.Comment())
    body.emit(c.If(accepted, [store, c.Return("SHAPEC_OK")], []))

    body.emit(c.Comment("Copies, so that the caller's values can stay in registers."))
    args: dict[c.Expr, c.Expr] = {name: name for name in signature.declarations}
    for small in filter(_is_small, callee.structs):
        copy = body.constant(names.type_name(small.type), f"{small.address}_copy", small.place.code)
        args[small.address] = c.address(copy)
    spare = c.address(body.variable(names.item_type(item), "unset"))
    body.leave(c.Return(c.call("shapec_failed_", c.call(cold, spare, *args.values()))))
    return body.root.statements


def _is_small(value: Ref) -> bool:
    fields = value.type.fields.values()
    scalars = all(
        not f.container and isinstance(f.item.type, (Integer, Dim, Enum, Float, Bool))
        for f in fields
    )
    return scalars and len(fields) <= _MOST_FIELDS_COPIED
