"""Calls of functions and relations, and those that make a struct, a union or an enum member."""

from __future__ import annotations

import ast

from shapec.check.exprs.absence import FALSE, TRUE
from shapec.check.exprs.builtin_functions import BUILT_INS, FOREIGN, check_arity, check_built_in
from shapec.check.exprs.choices import unified
from shapec.check.exprs.coerce import give_field
from shapec.check.exprs.context import Context, brief, number_hint
from shapec.check.exprs.expr_types import describe, is_integer
from shapec.check.exprs.methods import check_method, method_names
from shapec.check.exprs.names import (
    find_field,
    imported_name,
    look_up,
    no_fields_hint,
    spelling,
    type_of,
    unmangled,
)
from shapec.check.scope import Reported
from shapec.exhaustive import assert_never
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType
from shapec.model.types import (
    BOOL,
    BUILTINS,
    DIM,
    STRING,
    VOID,
    Alias,
    Compound,
    Enum,
    Field,
    Function,
    Struct,
    Union,
)
from shapec.model.values import UNKNOWN_DIM
from shapec.phrases import amount, listing
from shapec.suggest import did_you_mean


def check_call(cx: Context, node: ast.Call) -> Expr:
    for keyword in node.keywords:
        if keyword.arg is None:
            raise cx.name_fault(keyword, 'arguments cannot be unpacked with "**"', "")
    callee = node.func
    if isinstance(callee, ast.Name):
        if cx.owner and _own_function(cx, cx.owner, callee.id):
            return _call_on(cx, node, callee.id, e.Self(cx.owner, "self"))
        return _call_by_name(cx, node, callee.id)
    if not isinstance(callee, ast.Attribute):
        raise cx.fault(callee, "only a function, a relation or a type can be called")
    if qualified := imported_name(cx, callee):
        return _call_by_name(cx, node, qualified)
    base = cx.check(callee.value)
    if isinstance(base.type, Compound):
        if _answers(cx, base.type, callee.attr, set()):
            return _call_on(cx, node, callee.attr, base)
    elif callee.attr in method_names(base.type):
        return check_method(cx, node, callee, base)
    raise _unknown_method(cx, callee, base)


def _own_function(cx: Context, owner: Compound, name: str) -> Function | None:
    function = owner.functions.get(name) or owner.functions.get(unmangled(name))
    cx.scope.faults.need(function)
    return function


def _answers(cx: Context, type: Compound, name: str, seen: set[Compound]) -> bool:
    """Whether a type has the function, or is a union with a variant to pass the call on to."""
    return _own_function(cx, type, name) is not None or _may_pass_on(cx, type, name, seen)


def _may_pass_on(cx: Context, type: Compound, name: str, seen: set[Compound]) -> bool:
    if not isinstance(type, Union) or type in seen:
        return False
    seen.add(type)
    held = (_held(cx, variant) for variant in type.fields.values())
    return any(inner and _answers(cx, inner, name, seen) for inner in held)


def _held(cx: Context, variant: Field) -> Compound | None:
    cx.scope.faults.need(variant)
    type = type_of(variant)
    return type if isinstance(type, Compound) else None


def _call_on(
    cx: Context, node: ast.Call, name: str, base: Expr, outer: tuple[Union, ...] = ()
) -> Expr:
    """A union that lacks the function, or whose function this is, passes the call on."""
    type = base.type
    assert isinstance(type, Compound)
    function = _own_function(cx, type, name)
    is_itself = function is cx.function and isinstance(base, e.Self)
    if function and not (is_itself and _may_pass_on(cx, type, name, set())):
        return _call(cx, node, function, base)
    assert isinstance(type, Union)
    outer += (type,)
    kinds = {variant: type.kind.members[key].value for key, variant in type.fields.items()}
    kind = _kind(type, base)
    limits = [
        set(left) for known, left in cx.kinds if isinstance(known, e.Kind) and known.base == base
    ]
    variants = [v for v in kinds if all(kinds[v] in left for left in limits)]
    variants = variants or [v for v in kinds if _takes(cx, v, name, outer)] or list(kinds)
    if lacking := [variant for variant in variants if not _takes(cx, variant, name, outer)]:
        message = (
            f"{type.name} cannot pass the call on: there is no {name} in {_listed(lacking[:8])}"
        )
        test = f'hasattr({brief(base.text, "...")}, "{name}")'
        raise cx.fault(node.func, message, f"add it, or follow the call with: if {test} else value")
    alike: dict[tuple[ExprType, bool], list[Field]] = {}
    for variant in variants:
        alike.setdefault((variant.item.type, variant.item.pointer), []).append(variant)
    labels = [tuple(kinds[variant] for variant in group) for group in alike.values()]
    reads = [_variant(base, group[0], is_held=True) for group in alike.values()]
    if len(variants) < len(kinds):  # for the others, which an outer choice has taken
        labels, reads = [*labels, ()], [*reads, _variant(base, variants[0], is_held=False)]
    calls = []
    for read in reads:
        cx.grow(2, 2)
        calls.append(_call_on(cx, node, name, read, outer))
    switch = e.Switch(VOID, cx.text(node), kind, tuple(labels), tuple(calls))
    return unified(cx, switch, [node] * len(calls), f"the variants' results of {name}")


def _takes(cx: Context, variant: Field, name: str, outer: tuple[Union, ...]) -> bool:
    inner = _held(cx, variant)
    return inner is not None and _answers(cx, inner, name, set(outer))


def _kind(union: Union, base: Expr) -> Expr:
    return e.Kind(union.kind, _part_text(base, "kind"), base)


def _variant(base: Expr, variant: Field, *, is_held: bool) -> Expr:
    return e.Get(type_of(variant), _part_text(base, spelling(variant.name)), base, variant, is_held)


def _part_text(base: Expr, name: str) -> str:
    return name if isinstance(base, e.Self) else f"{base.text}.{name}"


def _hasattr(cx: Context, node: ast.Call) -> Expr:
    """Whether the variant that a union holds has a function."""
    check_arity(cx, node, "hasattr", 'union, "function"', 2, 2)
    base, name = cx.each(node.args)
    if not isinstance(base.type, Union):
        raise cx.mismatch(
            node.args[0], base, "a union", "for an optional field, write: f is not None"
        )
    if not (isinstance(name, e.Const) and name.type is STRING):
        raise cx.fault(node.args[1], "expected a function's name, in quotes")
    union, sought = base.type, name.value.decode()
    having = [key for key, variant in union.fields.items() if _takes(cx, variant, sought, (union,))]
    if not having:
        raise cx.fault(node.args[1], f"no variant of {union.name} has a function {name.text}")
    labels = (tuple(union.kind.members[key].value for key in having), ())
    return e.Switch(BOOL, cx.text(node), _kind(union, base), labels, (TRUE, FALSE))


def _call_by_name(cx: Context, node: ast.Call, name: str) -> Expr:
    if cx.in_constant:
        if name not in BUILT_INS:
            hint = FOREIGN.get(name) or did_you_mean(name, BUILT_INS)
            raise cx.fault(node.func, "a constant can call only built-in functions", hint)
        return check_built_in(cx, node, name)
    if function := look_up(cx, cx.scope.function, name, node.func):
        return _call(cx, node, function, None)
    schemas = (cx.scope.schema, *cx.scope.schema.imports)
    is_struct = any(isinstance(schema.types.get(name), Struct) for schema in schemas)
    named = (
        look_up(cx, cx.scope.type, name, node.func) if is_struct or name not in BUILT_INS else None
    )
    if isinstance(named, Struct):
        return _make(cx, node, named)
    if name in BUILT_INS:
        return check_built_in(cx, node, name)
    if name == "hasattr":
        return _hasattr(cx, node)
    if isinstance(named, Union):
        return _make_union(cx, node, named)
    if isinstance(named, Enum):
        return _member(cx, node, name, named)
    if isinstance(named, Alias):
        hint = "a value is converted when it is given to a field, a parameter or a result"
        raise cx.fault(node.func, f"{name} is an alias, which cannot be called", hint)
    if named is not None:
        assert_never(named)
    if cx.owner and _may_pass_on(cx, cx.owner, name, set()):
        return _call_on(cx, node, name, e.Self(cx.owner, "self"))
    raise _unknown_function(cx, node.func, name)


def _member(cx: Context, node: ast.Call, name: str, enum: Enum) -> Expr:
    check_arity(cx, node, name, "number", 1, 1)
    number = cx.check(node.args[0])
    if not is_integer(number.type):
        hint = number_hint(number) or "a member is written as a string alone"
        raise cx.mismatch(node.args[0], number, "a member's number", hint)
    if isinstance(number, e.Const) and any(m.value == number.value for m in enum.members.values()):
        return e.Const(enum, cx.text(node), number.value)
    return e.Unary(enum, cx.text(node), "member", number)


def _make_union(cx: Context, node: ast.Call, union: Union) -> Expr:
    cx.use(node.func, union)
    if node.args or len(node.keywords) != 1:
        first = next(iter(union.fields.values()))
        value = "None" if first.item.type is VOID else "..."
        hint = f"write {union.name}({spelling(first.name)}={value})"
        raise cx.fault(node, "a union is made with one named argument, its variant", hint)
    given: dict[Field, ast.expr] = {}
    _match_keywords(cx, node, union.fields, given, f"{union.name} has no variant")
    ((variant, arg),) = given.items()
    if variant.item.type is not VOID:
        return e.Make(union, cx.text(node), ((variant, give_field(cx, arg, variant, union)),))
    if cx.text(arg) != "None":
        message = f'variant "{variant.name}" is void, so it has no value'
        raise cx.fault(arg, message, f"write {union.name}({spelling(variant.name)}=None)")
    return e.Make(union, cx.text(node), ((variant, e.Const(VOID, "None", 0)),))


def _call(cx: Context, node: ast.Call, function: Function, receiver: Expr | None) -> Expr:
    params = function.params
    cx.use(node.func, function)
    if len(node.args) > len(params):
        count = amount(len(params), "argument")
        message = f"{function.name} takes {count}, not {len(node.args)}"
        raise cx.fault(node.args[len(params)], message, f"it is {_signature(function)}")
    given = dict(zip(params.values(), node.args, strict=False))
    _match_keywords(cx, node, params, given, f"{function.name} has no parameter")
    given = _present(cx, given)
    if missing := [p for p in params.values() if p not in given and p.is_required()]:
        message = f"{function.name} needs {_listed(missing)}"
        raise cx.fault(node, message, f"it is {_signature(function)}")
    exprs = _check_arguments(cx, given, None)
    args = tuple(exprs[p] if p in exprs else _default(p) for p in params.values())
    type = BOOL if function.returns is None else function.returns.type
    return e.Call(type, cx.text(node), function, receiver, args)


def _make(cx: Context, node: ast.Call, struct: Struct) -> Expr:
    fields = struct.fields
    cx.use(node.func, struct)
    if node.args:
        first = next((name for name, field in fields.items() if not field.counted), None)
        hint = f"write {struct.name}({'' if first is None else spelling(first) + '=...'})"
        raise cx.fault(node.args[0], "a struct is made with named arguments", hint)
    given: dict[Field, ast.expr] = {}
    _match_keywords(cx, node, fields, given, f"{struct.name} has no field")
    given = _present(cx, given)
    if missing := [f for f in fields.values() if f not in given and f.is_required()]:
        raise cx.fault(node, f"{struct.name} needs {_listed(missing)}")
    return e.Make(struct, cx.text(node), tuple(_check_arguments(cx, given, struct).items()))


def _present(cx: Context, given: dict[Field, ast.expr]) -> dict[Field, ast.expr]:
    return {f: arg for f, arg in given.items() if not (f.optional and cx.text(arg) == "None")}


def _match_keywords(
    cx: Context,
    node: ast.Call,
    fields: dict[str, Field],
    given: dict[Field, ast.expr],
    lacks: str,
) -> None:
    failed = None
    for keyword in node.keywords:
        name = keyword.arg or ""
        field = find_field(fields, name)
        if field is None:
            hint = did_you_mean(name, map(spelling, fields))
            failed = cx.name_fault(keyword, f'{lacks} "{name}"', hint)
        elif field in given:
            failed = cx.name_fault(keyword, f'"{name}" is given twice', "")
        elif field.counted:
            message = f'"{name}" is a count field, which is worked out from its lists'
            failed = cx.name_fault(keyword, message, "leave it out")
        else:
            given[field] = keyword.value
    if failed:
        raise failed


def _check_arguments(
    cx: Context, given: dict[Field, ast.expr], struct: Struct | None
) -> dict[Field, Expr]:
    fields = {arg: field for field, arg in given.items()}
    exprs = cx.each(fields, lambda arg: give_field(cx, arg, fields[arg], struct))
    return dict(zip(given, exprs, strict=True))


def _default(param: Field) -> Expr | None:
    if param.optional:
        return None
    type = type_of(param)
    value = None if type is DIM and param.default == UNKNOWN_DIM else param.default
    constant = param.default_constant
    exact = constant is not None and repr(constant.value) == repr(value)
    return e.Const(type, spelling(param.name), value, constant if exact else None)


def _signature(function: Function) -> str:
    return f"{function.name}({', '.join(map(spelling, function.params))})"


def _listed(fields: list[Field]) -> str:
    return listing([f'"{field.name}"' for field in fields])


def _unknown_function(cx: Context, node: ast.expr, name: str) -> Reported:
    if cx.written.is_full():
        return Reported()
    scope, owner = cx.scope, cx.owner
    if name in cx.lets or name in cx.params or (owner and name in owner.fields):
        hint = "it is a value: leave out the parentheses"
    elif name in BUILTINS and name not in FOREIGN:
        hint = "integers need no conversion; for a float, use floor(), ceil() or round()"
    else:
        names = [*(owner.functions if owner else ()), *scope.names("functions"), *BUILT_INS]
        hint = (
            scope.import_hint("functions", name)
            or scope.import_hint("types", name)
            or FOREIGN.get(name)
            or did_you_mean(name.rpartition(".")[2], [*names, *scope.names("types")])
        )
    return scope.unknown(cx.written.place(node), f'unknown function "{name}"', hint)


def _unknown_method(cx: Context, node: ast.Attribute, base: Expr) -> Reported:
    name = node.attr
    if isinstance(base.type, Compound):
        message = f'{base.type.name} has no function or relation "{name}"'
        hint = did_you_mean(name, base.type.functions)
        if name in base.type.fields:
            hint = "it is a field: leave out the parentheses"
    else:
        message = f'{describe(base.type)} has no function "{name}"'
        hint = did_you_mean(name, method_names(base.type))
        if name in ("size", "length"):
            hint = no_fields_hint(base, name)
        elif name in BUILT_INS:
            hint = f"write {name}({brief(base.text, '...')})"
    return cx.name_fault(node, message, hint)
