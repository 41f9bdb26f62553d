"""Calls of functions and relations, and those that make a struct, a union or an enum member."""

from __future__ import annotations

import ast

from shapec.check.exprs.assignability import give_field
from shapec.check.exprs.builtin_functions import BUILT_INS, FOREIGN, check_arity, check_built_in
from shapec.check.exprs.call_arguments import (
    call_function,
    check_arguments,
    listed,
    match_keywords,
    without_nones,
)
from shapec.check.exprs.context import Context, brief, number_hint
from shapec.check.exprs.expr_types import describe, is_integer
from shapec.check.exprs.methods import check_method, method_names
from shapec.check.exprs.name_lookup import imported_name, look_up, no_fields_hint, spelling
from shapec.check.exprs.variant_calls import (
    answers,
    call_on,
    check_hasattr,
    may_pass_on,
    own_function,
)
from shapec.check.scope import Reported
from shapec.exhaustive import assert_never
from shapec.model import exprs as e
from shapec.model.exprs import Expr
from shapec.model.types import BUILTINS, VOID, Alias, Compound, Enum, Field, Struct, Text, Union
from shapec.suggest import did_you_mean

_TEXT_HINTS = {
    "startswith": 'write s[:2] == "ab"',
    "endswith": 'write s[-2:] == "ab"',
    "find": 'write s.index("ab") if "ab" in s else -1',
    "split": 'write s[:s.index(",")] for a part; index also takes a start',
}


def check_call(cx: Context, node: ast.Call) -> Expr:
    for keyword in node.keywords:
        if keyword.arg is None:
            raise cx.name_fault(keyword, 'arguments cannot be unpacked with "**"', "")
    callee = node.func
    if isinstance(callee, ast.Name):
        if cx.owner and own_function(cx, cx.owner, callee.id):
            return call_on(cx, node, callee.id, e.Self(cx.owner, "self"))
        return _call_by_name(cx, node, callee.id)
    if not isinstance(callee, ast.Attribute):
        raise cx.fault(callee, "only a function, a relation or a type can be called")
    if qualified := imported_name(cx, callee):
        return _call_by_name(cx, node, qualified)
    size = cx.size
    base = cx.check(callee.value)
    if isinstance(base.type, Compound):
        if answers(cx, base.type, callee.attr, set()):
            return call_on(cx, node, callee.attr, base)
    elif callee.attr in method_names(base.type):
        return check_method(cx, node, callee, base, size)
    raise _unknown_method(cx, callee, base)


def _call_by_name(cx: Context, node: ast.Call, name: str) -> Expr:
    if cx.in_constant:
        if name not in BUILT_INS:
            hint = FOREIGN.get(name) or did_you_mean(name, BUILT_INS)
            raise cx.fault(node.func, "a constant can call only built-in functions", hint)
        return check_built_in(cx, node, name)
    if function := look_up(cx, cx.scope.function, name, node.func):
        return call_function(cx, node, function, None)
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
        return check_hasattr(cx, node)
    if isinstance(named, Union):
        return _make_union(cx, node, named)
    if isinstance(named, Enum):
        return _member(cx, node, name, named)
    if isinstance(named, Alias):
        hint = "a value is converted when it is given to a field, a parameter or a result"
        raise cx.fault(node.func, f"{name} is an alias, which cannot be called", hint)
    if named is not None:
        assert_never(named)
    if cx.owner and may_pass_on(cx, cx.owner, name, set()):
        return call_on(cx, node, name, e.Self(cx.owner, "self"))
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
    match_keywords(cx, node, union.fields, given, f"{union.name} has no variant")
    ((variant, arg),) = given.items()
    if variant.item.type is not VOID:
        return e.Make(union, cx.text(node), ((variant, give_field(cx, arg, variant, union)),))
    if cx.text(arg) != "None":
        message = f'variant "{variant.name}" is void, so it has no value'
        raise cx.fault(arg, message, f"write {union.name}({spelling(variant.name)}=None)")
    return e.Make(union, cx.text(node), ((variant, e.Const(VOID, "None", 0)),))


def _make(cx: Context, node: ast.Call, struct: Struct) -> Expr:
    fields = struct.fields
    cx.use(node.func, struct)
    if node.args:
        first = next((name for name, field in fields.items() if not field.counted), None)
        hint = f"write {struct.name}({'' if first is None else spelling(first) + '=...'})"
        raise cx.fault(node.args[0], "a struct is made with named arguments", hint)
    given: dict[Field, ast.expr] = {}
    match_keywords(cx, node, fields, given, f"{struct.name} has no field")
    given = without_nones(cx, given)
    if missing := [f for f in fields.values() if f not in given and f.is_required()]:
        raise cx.fault(node, f"{struct.name} needs {listed(missing)}")
    return e.Make(struct, cx.text(node), tuple(check_arguments(cx, given, struct).items()))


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
        elif isinstance(base.type, Text) and name in _TEXT_HINTS:
            hint = _TEXT_HINTS[name]
        elif name in BUILT_INS:
            hint = f"write {name}({brief(base.text, '...')})"
    return cx.name_fault(node, message, hint)
