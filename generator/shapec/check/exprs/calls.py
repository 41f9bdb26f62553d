"""Calls of functions, relations and structs."""

from __future__ import annotations

import ast

from shapec.check.exprs.builtin_functions import BUILT_INS, FOREIGN, check_built_in
from shapec.check.exprs.coerce import give_field
from shapec.check.exprs.context import Context, brief
from shapec.check.exprs.expr_types import describe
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
from shapec.model import exprs as e
from shapec.model.exprs import Expr
from shapec.model.types import (
    BOOL,
    BUILTINS,
    DIM,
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
        if cx.owner and (function := _own_function(cx, cx.owner, callee.id)):
            return _call(cx, node, function, e.Self(cx.owner, "self"))
        return _call_by_name(cx, node, callee.id)
    if not isinstance(callee, ast.Attribute):
        raise cx.fault(callee, "only a function, a relation or a struct can be called")
    if qualified := imported_name(cx, callee):
        return _call_by_name(cx, node, qualified)
    base = cx.check(callee.value)
    if isinstance(base.type, Compound):
        if function := _own_function(cx, base.type, callee.attr):
            return _call(cx, node, function, base)
    elif callee.attr in method_names(base.type):
        return check_method(cx, node, callee, base)
    raise _unknown_method(cx, callee, base)


def _own_function(cx: Context, owner: Compound, name: str) -> Function | None:
    function = owner.functions.get(name) or owner.functions.get(unmangled(name))
    cx.scope.faults.need(function)
    return function


def _call_by_name(cx: Context, node: ast.Call, name: str) -> Expr:
    if cx.in_constant:
        if name not in BUILT_INS:
            hint = FOREIGN.get(name) or did_you_mean(name, BUILT_INS)
            raise cx.fault(node.func, "a constant can call only built-in functions", hint)
        return check_built_in(cx, node, name)
    if function := look_up(cx, cx.scope.function, name, node.func):
        return _call(cx, node, function, None)
    named = look_up(cx, cx.scope.type, name, node.func)
    if isinstance(named, Struct):
        return _make(cx, node, named)
    if name in BUILT_INS:
        return check_built_in(cx, node, name)
    if named is None:
        raise _unknown_function(cx, node.func, name)
    kind = {Union: "a union", Enum: "an enum", Alias: "an alias"}[type(named)]
    hint = "a member is written as a string" if isinstance(named, Enum) else ""
    raise cx.fault(node.func, f"{name} is {kind}, and only a struct can be made by a call", hint)


def _call(cx: Context, node: ast.Call, function: Function, receiver: Expr | None) -> Expr:
    params = function.params
    _use(cx, node, function, params)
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
    _use(cx, node, struct, fields)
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


def _use(cx: Context, node: ast.Call, callee: Function | Struct, fields: dict[str, Field]) -> None:
    for field in fields.values():
        cx.scope.faults.need(field)
    if callee not in cx.uses:
        cx.uses[callee] = cx.written.place(node.func)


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
        hint = FOREIGN["int"]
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
