"""Forms for inner loops, where rules only compare plain fields.

Such a test is harmless on values that are not yet validated, so it can be one condition, with no
error to record. A compiler can lift that out of a loop, which it does not do for early returns.
"""

from __future__ import annotations

from collections.abc import Sequence

from shapec.lower import checks, names
from shapec.lower.cfunction import CFunction
from shapec.lower.rules import integers, places
from shapec.lower.rules.bodies import Signature
from shapec.lower.rules.conds import FALSE, TRUE, Cond, Facts, both, either, flag, negate, spell
from shapec.lower.rules.equality import Equality
from shapec.lower.rules.expressions import NO_VARIABLES, Lowering
from shapec.lower.rules.integers import holds
from shapec.lower.rules.values import U64_MAX, Int, Ref
from shapec.lower.traversal import is_deep
from shapec.model import exprs
from shapec.model.exprs import Expr, Rule
from shapec.model.types import (
    DIM,
    Bool,
    Dim,
    Enum,
    Field,
    Float,
    Function,
    Integer,
    Struct,
)

_MOST_FIELDS_COPIED = 16


def _is_plain(expr: Expr) -> bool:
    """Whether `expr` is at most a comparison of scalars that lie in the arguments themselves."""
    match expr:
        case (
            exprs.Const() | exprs.Self() | exprs.Name(target=Field(container=None, optional=False))
        ):
            return True
        case exprs.Get(base=base, field=field):
            direct = not (field.optional or field.container or field.item.pointer)
            return direct and isinstance(base.type, Struct) and _is_plain(base)
        case exprs.Compare(left=left, right=right):
            scalar = isinstance(left.type, (Integer, Dim, Enum, Float, Bool))
            return scalar and _is_plain(left) and _is_plain(right)
        case exprs.Unary(op="not" | "known", operand=operand):
            return _is_plain(operand)
        case exprs.Logic(operands=operands):
            return all(map(_is_plain, operands))
    return False


def _passes(cx: Lowering, rules: Sequence[Rule]) -> Cond | None:
    """Exactly where `rules` are met; None unless each is plain, or calls a relation that is."""
    met = []
    for rule in rules:
        expr, cond = rule.condition, None
        if _is_plain(expr):
            outcome = cx.truth(expr, NO_VARIABLES)
            cond = negate(outcome.false) if rule.pass_if_unknown else outcome.true
        elif isinstance(expr, exprs.Call) and not (expr.function.returns or rule.pass_if_unknown):
            cond = _relation_passes(cx, expr)
        if cond is None:
            return None
        met.append(cond)
    return both(*met)


def _relation_passes(cx: Lowering, call: exprs.Call) -> Cond | None:
    if any(param.optional for param in call.function.params.values()):
        return None
    passed = list(filter(None, call.args))
    given = [*([call.receiver] if call.receiver else []), *passed]
    if not all(
        isinstance(x.type, Struct) and not isinstance(x, exprs.Const) and _is_plain(x)
        for x in given
    ):
        return None
    receiver = cx.ref(call.receiver, NO_VARIABLES) if call.receiver else None
    args = [cx.lower(arg, NO_VARIABLES) for arg in passed]
    params = dict(zip(call.function.params.values(), args, strict=True))
    inner = Lowering(cx.body, receiver, params, cx.equality, cx.find)
    with cx.body.inside(cx.body.child()) as scope:
        scope.parent = None  # the same text may mean something else in there
        cond = _passes(inner, call.function.rules)
    return None if scope.statements else cond


def _structs(cx: Lowering) -> list[Ref]:
    return [x for x in (cx.receiver, *cx.params.values()) if isinstance(x, Ref)]


def _valid(cx: Lowering, signature: Signature, passes: Cond) -> Cond | None:
    """That the arguments are valid, where `passes` does not show it."""
    for param, pair in signature.names.items():
        is_struct = isinstance(cx.params[param], Ref)
        if param.optional or (not is_struct and checks.check_argument(param, *pair)):
            return None
    facts = Facts()
    facts.assume(passes)

    def is_shown(owner: Ref, field: Field) -> bool:
        item = field.item
        if item.type is DIM and not (
            field.container or field.optional or item.min or item.max or item.one_of
        ):
            return facts.bounds.get(owner.prefix + names.member(field), (-2, 0))[0] >= 0
        return not checks.check_field(field, owner.prefix)

    def is_valid(value: Ref) -> Cond:
        type = value.type
        simple = isinstance(type, Struct) and not type.invariants and not is_deep(type)
        if simple and all(is_shown(value, field) for field in type.fields.values()):
            return TRUE
        return flag(f"({names.method(type, 'validate')}({value.address}, NULL) == SHAPEC_OK)")

    return both(*map(is_valid, _structs(cx)))


def _accepted(cx: Lowering, signature: Signature, passes: Cond | None) -> Cond | None:
    if passes is None or cx.body.root.statements:
        return None
    valid = _valid(cx, signature, passes)
    return None if valid is None else both(passes, valid)


def relation_test(relation: Function, signature: Signature) -> str:
    """A relation as one condition, or "" if it cannot be."""
    cx = signature.begin(Equality(""))
    accepted = _accepted(cx, signature, _passes(cx, relation.rules))
    return "" if accepted is None else spell(accepted)


def offset_function(function: Function, signature: Signature, entry: CFunction) -> list[CFunction]:
    """Gives a `ravel` of plain fields a fast path, and `entry` as its cold exit; else nothing."""
    value, item = function.value, function.returns
    assert item
    if not (
        isinstance(value, exprs.Ravel) and isinstance(item.type, (Integer, Dim)) and not item.one_of
    ):
        return []
    position, dims = value.position, value.dims
    if not (isinstance(position, exprs.Items) and isinstance(dims, exprs.Items)):
        return []
    rank = len(dims.elements)
    if not (
        0 < rank == len(position.elements)
        and all(map(_is_plain, position.elements + dims.elements))
    ):
        return []

    cx = signature.begin(Equality(""))
    body = cx.body
    required = _passes(cx, function.rules)
    indices, extents = (
        [cx.integer(x, NO_VARIABLES) for x in xs.elements] for xs in (position, dims)
    )
    if required is None:
        return []
    if item.type is DIM:  # an unknown offset is then no failure
        with body.inside(body.child(required)):
            if body.simplify(both(*[x.known for x in indices + extents])) is not TRUE:
                return []
    within = [
        both(holds(body, index, ">=", 0), holds(body, index, "<", extent))
        for index, extent in zip(indices, extents, strict=True)
    ]
    inside = both(*within)
    accepted = _accepted(cx, signature, both(inside, required))
    if accepted is None or accepted is FALSE:
        return []
    with body.inside(body.child(inside)):
        besides = body.simplify(accepted)

    index, extent, plain, offset = map(body.name, ("position", "extents", "plain", "offset"))
    result = integers.exact(offset, "uint64_t", 0, U64_MAX)
    low, high = places.bounds(item)
    arrays = f"{index}, {extent}, {rank}"
    fits = both(inside, flag(f"shapec_ravel_fits({arrays})"))
    in_bounds = holds(body, result, ">=", low), holds(body, result, "<=", high)
    accepted = both(either(flag(f"SHAPEC_LIKELY({plain})"), fits), besides, *in_bounds)
    lines = [
        _array(index, indices),
        _array(extent, extents),
        f"const bool {plain} = shapec_ravel_is_plain({arrays});",
        f"const uint64_t {offset} = shapec_ravel({arrays});",
        "",
        f"if ({spell(accepted)}) {{",
        f"    *out = {integers.converted(result, names.type_name(item.type))};",
        "    return SHAPEC_OK;",
        "}",
        "",
        "/* Copies, so that the caller's values can stay in registers. */",
    ]
    args = {name: name for name in signature.declarations}
    for small in filter(_is_small, _structs(cx)):
        copy = body.name(f"{small.text}_copy")
        lines.append(f"const {names.type_name(small.type)} {copy} = *{small.text};")
        args[small.text] = "&" + copy
    spare = body.name("unset")
    cold = f"{entry.name}_explain_"
    lines.append(f"{names.item_type(item)} {spare};")
    lines.append(f"return shapec_failed_({cold}({', '.join(['&' + spare, *args.values()])}));")
    return [
        CFunction(
            "shapec_status",
            cold,
            entry.params,
            entry.body,
            "extern",
            public=False,
            attribute="cold",
        ),
        CFunction(
            "shapec_status",
            entry.name,
            entry.params,
            lines,
            doc=entry.doc,
            nodiscard=True,
            attribute="hot",
        ),
    ]


def _array(name: str, values: Sequence[Int]) -> str:
    return f"const uint64_t {name}[] = {{{', '.join(map(integers.unsigned_text, values))}}};"


def _is_small(value: Ref) -> bool:
    fields = value.type.fields.values()
    scalars = all(
        not f.container and isinstance(f.item.type, (Integer, Dim, Enum, Float, Bool))
        for f in fields
    )
    return scalars and len(fields) <= _MOST_FIELDS_COPIED
