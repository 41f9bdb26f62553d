"""Calls on a struct or union, which a union may pass on to the variant that it holds."""

from __future__ import annotations

import ast

from shapec.check.exprs.absence import FALSE, TRUE
from shapec.check.exprs.builtin_functions import check_arity
from shapec.check.exprs.call_arguments import call_function, listed
from shapec.check.exprs.choices import NO_VARIANT, unified
from shapec.check.exprs.context import Context, brief
from shapec.check.exprs.name_lookup import part_text, spelling, type_of, unmangled
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType
from shapec.model.types import BOOL, STRING, VOID, Compound, Field, Function, Union


def own_function(cx: Context, owner: Compound, name: str) -> Function | None:
    function = owner.functions.get(name) or owner.functions.get(unmangled(name))
    cx.scope.faults.need(function)
    return function


def answers(cx: Context, type: Compound, name: str, seen: set[Compound]) -> bool:
    """Whether a type has the function, or is a union with a variant to pass the call on to."""
    return own_function(cx, type, name) is not None or may_pass_on(cx, type, name, seen)


def may_pass_on(cx: Context, type: Compound, name: str, seen: set[Compound]) -> bool:
    if not isinstance(type, Union) or type in seen:
        return False
    seen.add(type)
    held = (_held(cx, variant) for variant in type.fields.values())
    return any(inner and answers(cx, inner, name, seen) for inner in held)


def _held(cx: Context, variant: Field) -> Compound | None:
    cx.scope.faults.need(variant)
    type = type_of(variant)
    return type if isinstance(type, Compound) else None


def call_on(
    cx: Context, node: ast.Call, name: str, base: Expr, outer: tuple[Union, ...] = ()
) -> Expr:
    """A union that lacks the function, or whose function this is, passes the call on."""
    type = base.type
    assert isinstance(type, Compound)
    function = own_function(cx, type, name)
    is_itself = function is cx.function and isinstance(base, e.Self)
    if function and not (is_itself and may_pass_on(cx, type, name, set())):
        return call_function(cx, node, function, base)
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
            f"{type.name} cannot pass the call on: there is no {name} in {listed(lacking[:8])}"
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
        calls.append(call_on(cx, node, name, read, outer))
    switch = e.Switch(VOID, cx.text(node), kind, tuple(labels), tuple(calls))
    return unified(cx, switch, [node] * len(calls), f"the variants' results of {name}")


def _takes(cx: Context, variant: Field, name: str, outer: tuple[Union, ...]) -> bool:
    inner = _held(cx, variant)
    return inner is not None and answers(cx, inner, name, set(outer))


def _kind(union: Union, base: Expr) -> Expr:
    return e.Kind(union.kind, part_text(base, "kind"), base)


def _variant(base: Expr, variant: Field, *, is_held: bool) -> Expr:
    return e.Get(type_of(variant), part_text(base, spelling(variant.name)), base, variant, is_held)


def check_hasattr(cx: Context, node: ast.Call) -> Expr:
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
    if not having and cx.function and cx.function is own_function(cx, union, sought):
        return NO_VARIANT  # its own name is no typo
    if not having:
        raise cx.fault(node.args[1], f"no variant of {union.name} has a function {name.text}")
    labels = (tuple(union.kind.members[key].value for key in having), ())
    return e.Switch(BOOL, cx.text(node), _kind(union, base), labels, (TRUE, FALSE))
