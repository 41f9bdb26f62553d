"""A union's variants: those of the unions that it includes, and then its own."""

from __future__ import annotations

from copy import copy

from shapec.check import fields, forms, keys, loading
from shapec.check.graph import chain, in_order
from shapec.check.scope import Scope
from shapec.model.types import Enum, Field, Member, Struct, Union
from shapec.read.nodes import Node
from shapec.read.scalars import quote
from shapec.suggest import did_you_mean

Included = list[tuple[Union, Node]]


def included_unions(
    scope: Scope, compounds: dict[Struct | Union, forms.Entries]
) -> dict[Union, Included]:
    """Each union that has "includes", after those that it includes."""
    faults = scope.faults
    edges: dict[Union, Included] = {}
    for union, entries in compounds.items():
        if isinstance(union, Union) and "includes" in entries:
            edges[union] = []
            setbacks = faults.setbacks
            for node in forms.items(faults, entries["includes"], '"includes"'):
                with faults:
                    edges[union].append((_included(scope, node, compounds), node))
            if faults.setbacks != setbacks:
                faults.broken.add(union)
                faults.unsound.add(union)

    def report_cycle(cycle: list[Union], place: Node) -> None:
        names = [union.name for union in cycle]
        faults.add(place, f"the union {quote(names[0])} includes itself: {chain(names)}")
        faults.broken.update(cycle)
        faults.unsound.update(cycle)

    return {union: edges[union] for union in in_order(edges, report_cycle) if union in edges}


def _included(scope: Scope, node: Node, compounds: dict[Struct | Union, forms.Entries]) -> Union:
    name = forms.scalar(scope.faults, node, "an included union", "a union's name").text
    found = scope.type(name, node)
    if found is None:
        hint = scope.import_hint("types", name) or did_you_mean(name, scope.names("types"))
        raise scope.unknown(node, f"there is no union {quote(name)}", hint)
    if not isinstance(found, Union):
        raise scope.faults.add(node, f"{name} is not a union", 'list it under "variants"')
    if found.invariants or "invariants" in compounds.get(found, ()):
        message = f"{name} has invariants, which its variants would leave behind"
        raise scope.faults.add(node, message, "move them to the variants' own types")
    return found


def define_union(scope: Scope, union: Union, node: Node | None, included: Included) -> None:
    faults = scope.faults
    before = faults.setbacks
    kind = union.kind = Enum(f"{union.name}_kind", union.place, union.schema)
    kind.union = union
    for other, place in included:
        if other in faults.broken:
            faults.broken.add(union)
        if other in faults.broken or other in faults.unsound:
            faults.unsound.add(union)
        for variant in () if other in faults.broken else other.fields.values():
            _add(scope, union, copy(variant), place)
            if variant in faults.broken:
                faults.broken.add(union.fields[variant.name])
    given: dict[Field, forms.Entries] = {variant: {} for variant in union.fields.values()}
    for name, described in forms.named(faults, node, '"variants"', "variant"):
        variant = Field(name.text, name)
        given[variant] = fields.describe(scope, variant, described, keys.VARIANT)
        _add(scope, union, variant, name)
    loading.give_former_names(scope, union.fields, given)
    for variant in union.fields.values():
        member = kind.members[variant.name] = Member(variant.name, variant.place)
        member.value, member.doc = len(kind.members) - 1, variant.doc
        member.c_name, member.was = variant.c_name, variant.was
    if not union.fields and union not in faults.broken:
        faults.broken.add(union)
        if faults.setbacks == before:
            message = f"the union {quote(union.name)} has no variants"
            faults.add(union.place, message, "add one at least")


def _add(scope: Scope, union: Union, variant: Field, place: Node) -> None:
    first = union.fields.setdefault(variant.name, variant)
    if first is not variant:
        message = f"{union.name} already has a variant {quote(variant.name)}"
        scope.faults.add(place, message, notes=((first.place, "it is defined here"),))
