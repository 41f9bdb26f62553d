"""Functions, relations and invariants: their signatures, their bodies, and who calls whom."""

from __future__ import annotations

from shapec.check import fields, forms, keys
from shapec.check.defaults import Defaults
from shapec.check.graph import chain, in_order, spread
from shapec.check.scope import Scope
from shapec.faults import Place
from shapec.model.types import Compound, Field, Function, Struct, Text, Union
from shapec.read.nodes import Mapping, Node, Scalar
from shapec.read.scalars import quote

MAX_CALL_DEPTH = 32

# A struct or union stands for its invariants, which run wherever an expression makes one.
Caller = Function | Struct | Union
Uses = dict[Caller, list[tuple[Caller, Place]]]


def declare_functions(
    scope: Scope,
    section: Node | None,
    compounds: dict[Struct | Union, forms.Entries],
    defaults: Defaults,
) -> dict[Function, forms.Entries]:
    """Gives every function of a file its signature, and hands back the keys of each."""
    declared: dict[Function, forms.Entries] = {}
    sections: list[tuple[Struct | Union | None, str, Node | None]] = [
        (owner, key, entries[key])
        for owner, entries in compounds.items()
        for key in ("relations", "functions")
        if key in entries
    ]
    for owner, key, node in [*sections, (None, "functions", section)]:
        faults, noun = scope.faults, key.removesuffix("s")
        table = owner.functions if owner else scope.schema.functions
        for name, described in forms.named(faults, node, quote(key), noun):
            forms.need_c_name(faults, name, noun, may_start_with_digit=True)
            if name.text in table:
                message = f"{quote(name.text)} is both a relation and a function"
                faults.add(name, message, notes=((table[name.text].place, "the relation is here"),))
                continue
            function = table[name.text] = Function(name.text, name, scope.schema)
            function.owner, function.params = owner, {}
            before = faults.setbacks
            faults.broken.add(function)  # until its signature is whole
            with faults:
                form = _form_of(scope, name, described, key)
                declared[function] = entries = forms.entries_of(faults, described, form)
                _declare(scope, function, entries, defaults)
            if faults.setbacks != before:
                faults.unsound.add(function)
    return declared


def _form_of(scope: Scope, name: Scalar, node: Node, section: str) -> keys.Form:
    if section == "relations":
        return keys.RELATION
    if isinstance(node, Mapping):
        written = set(forms.keys_of(node))
        if "rules" in written and written.isdisjoint(keys.FUNCTION.required):
            message = f"{quote(name.text)} has rules and no result, so it is a relation"
            scope.faults.add(name, message, 'put it under the "relations" of a struct or union')
            return keys.RELATION
    return keys.FUNCTION


def _declare(scope: Scope, function: Function, entries: forms.Entries, defaults: Defaults) -> None:
    faults = scope.faults
    function.doc = forms.text(faults, entries, "doc")
    before = faults.setbacks
    for name, node in forms.named(faults, entries.get("params"), '"params"', "parameter"):
        forms.need_c_name(faults, name, "parameter", may_start_with_digit=False)
        param = function.params[name.text] = Field(name.text, name)
        defaults.give(param, fields.describe(scope, param, node, keys.PARAMETER), function)
    if faults.setbacks != before and not function.params:
        entries.clear()  # its body would be full of names that were meant to be parameters
    if "returns" in entries:
        result = Field(function.name, entries["returns"])
        fields.describe(scope, result, entries["returns"], keys.RESULT)
        faults.need(result)
        function.returns = result.item
    if faults.setbacks == before:
        faults.broken.remove(function)


def check_bodies(
    scope: Scope,
    compounds: dict[Struct | Union, forms.Entries],
    declared: dict[Function, forms.Entries],
) -> Uses:
    faults = scope.faults
    for function, entries in declared.items():
        if "returns" in entries:
            _refuse_view(scope, function, entries["returns"])
    callers: dict[Caller, forms.Entries] = {c: x for c, x in compounds.items() if "invariants" in x}
    callers.update(declared.items())
    uses: Uses = {}
    if not callers:
        return uses
    from shapec.check.rules import check_body  # and all else that expressions need

    for caller, entries in callers.items():
        if (caller.owner if isinstance(caller, Function) else caller) not in faults.broken:
            before = faults.setbacks
            uses[caller] = list(check_body(scope, caller, entries).uses.items())
            if faults.setbacks != before:
                faults.unsound.add(caller)
    return uses


def _refuse_view(scope: Scope, function: Function, node: Node) -> None:
    result = function.returns
    if result is None or not result.has_view():
        return
    hint = 'give each list and text in it a "max_size"'
    if isinstance(result.type, Text):
        hint = 'return an alias of it that has a "max_size"'
    message = f"a function cannot return {result.type.name}, whose data lies out of line"
    scope.faults.add(node, message, hint)
    function.returns = None
    scope.faults.broken.add(function)
    scope.faults.unsound.add(function)


def check_calls(scope: Scope, uses: Uses, depths: dict[Caller, int]) -> None:
    """Refuses recursion and long chains. `depths` has the callers of the files before this one."""
    faults = scope.faults

    def report_cycle(cycle: list[Caller], place: Place) -> None:
        names = [_title(caller) for caller in cycle]
        hint = "recursion is not allowed"
        if any(isinstance(caller, Compound) for caller in cycle):
            hint += ", and making a struct checks its invariants"
        faults.add(place, f"{names[0]} would run without end: {chain(names)}", hint)
        faults.unsound.update(cycle)

    for caller in in_order(uses, report_cycle):
        depths[caller] = 1
        if uses[caller]:
            callee, place = max(uses[caller], key=lambda use: depths.get(use[0], 0))
            depths[caller] += depths.get(callee, 0)
            if depths[caller] == MAX_CALL_DEPTH + 1:
                faults.add(place, f"calls are nested more than {MAX_CALL_DEPTH} deep from here")
                faults.unsound.add(caller)


def spread_unsoundness(scope: Scope, uses: Uses, declared: dict[Function, forms.Entries]) -> None:
    """Keeps from running whatever would meet a faulty type or function."""
    faults = scope.faults
    edges: list[tuple[object, object]] = [(c, used) for c in uses for used, _ in uses[c]]
    edges += [(function, function.owner) for function in declared]
    edges += [(function, function.returns.type) for function in declared if function.returns]
    for holder in [*scope.schema.types.values(), *declared]:
        if isinstance(holder, (Compound, Function)):
            parts = holder.params if isinstance(holder, Function) else holder.fields
            edges += [(holder, f.item.type) for f in parts.values() if f not in faults.broken]
    spread(faults.unsound, edges)


def _title(caller: Caller) -> str:
    if not isinstance(caller, Function):
        return f"{caller.name}'s invariants"
    return f"{caller.owner.name}.{caller.name}" if caller.owner else caller.name
