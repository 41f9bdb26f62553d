"""Matches the arguments of a call with its parameters, or with the fields of what it makes."""

from __future__ import annotations

import ast

from shapec.check.exprs.assignability import give_field
from shapec.check.exprs.context import Context
from shapec.check.exprs.name_lookup import find_field, spelling, type_of
from shapec.model import exprs as e
from shapec.model.exprs import Expr
from shapec.model.types import BOOL, DIM, Field, Function, Struct
from shapec.model.values import UNKNOWN_DIM
from shapec.phrases import amount, listing
from shapec.suggest import did_you_mean


def call_function(cx: Context, node: ast.Call, function: Function, receiver: Expr | None) -> Expr:
    params = function.params
    cx.use(node.func, function)
    if len(node.args) > len(params):
        count = amount(len(params), "argument")
        message = f"{function.name} takes {count}, not {len(node.args)}"
        raise cx.fault(node.args[len(params)], message, f"it is {_signature(function)}")
    given = dict(zip(params.values(), node.args, strict=False))
    match_keywords(cx, node, params, given, f"{function.name} has no parameter")
    given = without_nones(cx, given)
    if missing := [p for p in params.values() if p not in given and p.is_required()]:
        message = f"{function.name} needs {listed(missing)}"
        raise cx.fault(node, message, f"it is {_signature(function)}")
    exprs = check_arguments(cx, given, None)
    args = tuple(exprs[p] if p in exprs else _default(p) for p in params.values())
    type = BOOL if function.returns is None else function.returns.type
    return e.Call(type, cx.text(node), function, receiver, args)


def without_nones(cx: Context, given: dict[Field, ast.expr]) -> dict[Field, ast.expr]:
    return {f: arg for f, arg in given.items() if not (f.optional and cx.text(arg) == "None")}


def match_keywords(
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


def check_arguments(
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


def listed(fields: list[Field]) -> str:
    return listing([f'"{field.name}"' for field in fields])
