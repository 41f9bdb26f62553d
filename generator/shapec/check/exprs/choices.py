"""`x if c else y`, and `{"a": x, "b": y}[member]`."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import TypeGuard

from shapec.check.exprs.absence import FALSE, TRUE, chosen_test, if_present, presence
from shapec.check.exprs.assignability import wrapped
from shapec.check.exprs.context import Context, Wanted
from shapec.check.exprs.expr_types import describe, is_constant
from shapec.check.exprs.fold import fold
from shapec.check.exprs.unify import shared_type
from shapec.check.scope import Reported
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ListOf, MapOf
from shapec.model.types import BOOL, VOID, Dim, Enum, Integer, is_flags
from shapec.phrases import listing

_NONE = e.Const(VOID, "None", None)  # a branch, until the choice that holds it is built
NO_VARIANT = e.Const(BOOL, "false", value=False)  # a `hasattr` that holds for none
_MOST_LISTED = 8


def misplaced_none(cx: Context, node: ast.expr) -> Reported:
    hint = "test an optional field with: f is None, or f is not None"
    return cx.fault(node, "None is not a value", hint)


def check_conditional(cx: Context, node: ast.IfExp) -> Expr:
    wanted = cx.wanted
    held: list[tuple[Expr, tuple[int, ...]]] = []
    skipped: list[ast.expr] = []

    def check_part(part: ast.expr) -> Expr:
        if part in skipped:
            return _NONE
        if part is not node.test:
            return _branch(cx, part, wanted, held if part is node.body else [])
        test = cx.condition(part)
        if test is NO_VARIANT:
            skipped.append(node.body)
        elif _is_hasattr(test):
            held.append((test.subject, test.labels[0]))
        return test

    condition, then, otherwise = cx.each((node.test, node.body, node.orelse), check_part)
    if skipped and otherwise is not _NONE:
        return otherwise
    if isinstance(then.type, MapOf) or (then is _NONE and isinstance(otherwise.type, MapOf)):
        hint = "put the look-up inside: a[key] if condition else b[key]"
        raise cx.fault(node, "a conditional cannot choose a map", hint)
    choice: e.Choice | e.Switch = e.Choice(VOID, cx.text(node), condition, then, otherwise)
    if _is_hasattr(condition):
        choice = condition._replace(text=choice.text, results=(then, otherwise))
    nodes = (node.body, node.orelse)
    return unified(cx, choice, nodes, "the sides of a conditional", optional=wanted.optional)


def _is_hasattr(test: Expr) -> TypeGuard[e.Switch]:
    return isinstance(test, e.Switch) and test.results == (TRUE, FALSE)


def check_switch(cx: Context, node: ast.Subscript, table: ast.Dict) -> Expr:
    wanted = cx.wanted
    subject = cx.check(node.slice)
    if not isinstance(subject.type, (Enum, Integer, Dim)) or is_flags(subject.type):
        hint = f"write {subject.text}.kind" if hasattr(subject.type, "kind") else ""
        raise cx.mismatch(node.slice, subject, "an enum, a union's kind or an integer", hint)
    labels, rest = _labels(cx, node, table, subject)
    entries = dict(zip(table.values, labels, strict=True))

    nodes = sorted(entries, key=lambda entry: not entries[entry])  # the default goes last
    results = cx.each(nodes, lambda x: _branch(cx, x, wanted, [(subject, entries[x] or rest)]))
    if any(isinstance(result.type, MapOf) for result in results):
        raise cx.fault(node, "a choice cannot choose a map", "put the look-up inside each entry")
    switch = e.Switch(
        VOID, cx.text(node), subject, tuple(map(entries.__getitem__, nodes)), tuple(results)
    )
    return unified(cx, switch, nodes, "the entries of a choice", optional=wanted.optional)


def _branch(
    cx: Context, node: ast.expr, wanted: Wanted, held: list[tuple[Expr, tuple[int, ...]]]
) -> Expr:
    if isinstance(node, ast.Constant) and node.value is None:
        if not wanted.optional:
            message = "a choice can give None only to an optional field or parameter, or to a let"
            raise cx.fault(node, message)
        return _NONE
    outer = cx.kinds
    cx.kinds = outer + held
    try:
        expr = cx.check(node, wanted)
    finally:
        cx.kinds = outer
    present = presence(cx, expr) if wanted.optional and isinstance(expr.type, ListOf) else None
    if present is None:
        return wrapped(cx, node, expr, wanted.type)
    value = wrapped(cx, node, if_present(expr), wanted.type)
    return e.Maybe(value.type, expr.text, present, value)


def _labels(
    cx: Context, node: ast.Subscript, table: ast.Dict, subject: Expr
) -> tuple[list[tuple[int, ...]], tuple[int, ...]]:
    """Each entry's label, none for the default; and the members that are left to that."""
    faults = cx.scope.faults
    setbacks = faults.setbacks
    labels: list[tuple[int, ...]] = []
    seen: set[tuple[int, ...]] = set()
    for key, value in zip(table.keys, table.values, strict=True):
        with faults:
            if key is None:
                raise cx.fault(value, 'entries cannot be unpacked with "**"')
            is_default = isinstance(key, ast.Constant) and key.value is ...
            labels.append(() if is_default else (_label(cx, key, subject),))
            if labels[-1] in seen:
                raise cx.fault(key, f"this choice has two entries for {cx.text(key)}")
            seen.add(labels[-1])
    if faults.setbacks != setbacks:
        raise Reported
    if not isinstance(subject.type, Enum):
        if () not in seen:
            raise cx.fault(node, "a choice by an integer needs a default", 'add "...: value"')
        return labels, ()
    rest = [member for member in subject.type.members.values() if (member.value,) not in seen]
    if rest and () not in seen:
        names = [f'"{member.name}"' for member in rest[:_MOST_LISTED]]
        names += [f"{len(rest) - len(names)} more"] * (len(rest) > len(names))
        hint = f'add {"one for each" if rest[1:] else "one"}, or a default: "...: value"'
        raise cx.fault(node, f"this choice has no entry for {listing(names)}", hint)
    return labels, tuple(member.value for member in rest)


def _label(cx: Context, node: ast.expr, subject: Expr) -> int:
    type = subject.type
    if isinstance(node, ast.Tuple):
        raise cx.fault(node, "an entry has one key", 'write an entry for each, or "...: value"')
    written = cx.check(node)
    key = cx.converter.adapt(written, type)
    if key is None:
        hint = "a member is written as a string" if isinstance(type, Enum) else ""
        raise cx.mismatch(node, written, describe(type), hint)
    if not is_constant(key):
        raise cx.fault(node, "an entry's key must be a constant")
    value = int(fold(cx, node, key))
    if isinstance(type, (Integer, Dim)) and not type.low <= value <= type.high:
        raise cx.fault(node, f"{subject.text} is never {value}, since it is of type {type.name}")
    return value


def unified(
    cx: Context,
    choice: e.Choice | e.Switch,
    nodes: Sequence[ast.expr],
    what: str,
    *,
    optional: bool = False,
) -> Expr:
    """The choice with its branches of one type; within a `Maybe`, if any may be None."""
    results = e.branches(choice)
    kept = [at for at, result in enumerate(results) if result is not _NONE]
    if not kept:
        raise cx.fault(nodes[0], f"{what} are all None", "write None alone")
    may_lack = optional and (
        len(kept) < len(results) or any(isinstance(x, e.Maybe) for x in results)
    )
    values = [if_present(results[at]) if may_lack else results[at] for at in kept]
    values = cx.unify([nodes[at] for at in kept], values, what)
    if len(values) == 1 and may_lack:
        value = values[0]
    elif isinstance(choice, e.Choice):
        value = e.with_branches(choice, shared_type(values), values)
    else:
        labels = [choice.labels[at] for at in kept]
        if len(kept) < len(results):
            labels[-1] = ()
        value = _merged(choice._replace(type=shared_type(values)), labels, values)
    if not may_lack:
        return value
    tests = [FALSE if result is _NONE else presence(cx, result) or TRUE for result in results]
    present = chosen_test(choice, tests)
    if isinstance(choice, e.Switch) and isinstance(present, e.Switch):
        present = _merged(present, choice.labels, tests)
    return e.Maybe(value.type, choice.text, present, value)


def _merged(switch: e.Switch, labels: Sequence[tuple[int, ...]], results: Sequence[Expr]) -> Expr:
    """The switch, with one result for like entries, and no inner switch on its subject."""
    groups: dict[str, list[tuple[tuple[int, ...], Expr]]] = {}
    for label, result in _flattened(switch.subject, labels, results):
        alike = groups.setdefault(result.text, [])
        at = next((at for at, (_, other) in enumerate(alike) if label and other == result), None)
        if at is None:
            alike.append((label, result))
        else:
            alike[at] = (alike[at][0] + label, result)
    cases = sorted((case for alike in groups.values() for case in alike), key=lambda c: not c[0])
    return switch._replace(
        labels=tuple(label for label, _ in cases), results=tuple(result for _, result in cases)
    )


def _flattened(
    subject: Expr, labels: Sequence[tuple[int, ...]], results: Sequence[Expr]
) -> Iterator[tuple[tuple[int, ...], Expr]]:
    members = subject.type.members.values() if isinstance(subject.type, Enum) else ()
    taken = {value for label in labels for value in label}
    rest = tuple(member.value for member in members if member.value not in taken)
    for label, result in zip(labels, results, strict=True):
        if not (rest or label) and members:
            continue  # a default that nothing is left to
        if not (members and isinstance(result, e.Switch) and _is_same(result.subject, subject)):
            yield label, result
            continue
        left = dict.fromkeys(label or rest)
        for inner_label, inner in zip(result.labels, result.results, strict=True):
            if shared := tuple(value for value in inner_label or left if value in left):
                yield shared, inner
                left = {value: None for value in left if value not in shared}


def _is_same(a: Expr, b: Expr) -> bool:
    return a.base == b.base if isinstance(a, e.Kind) and isinstance(b, e.Kind) else a == b
