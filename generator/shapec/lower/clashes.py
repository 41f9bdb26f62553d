"""Finds two things that would get one C name, within a schema or anywhere in a program."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from shapec import resources
from shapec.faults import Fault, FaultError, Place
from shapec.lower import names
from shapec.lower.decls import identifiers
from shapec.lower.reserved import is_reserved, is_runtime_name, libc_names
from shapec.lower.schema import Unit, lower_schema, viewed_type
from shapec.model.types import (
    Alias,
    Compound,
    Constant,
    Definition,
    Enum,
    Field,
    Function,
    Member,
    Named,
    Schema,
)
from shapec.read.scalars import quote

_Claim = tuple[str, Named]


class _Guard(Named):
    """Stands for a schema file, whose stem makes its header's include guard."""


def find(schemas: Sequence[Schema]) -> list[Fault]:
    """All that keeps `schemas` from becoming one C program. Each pair is reported once."""
    faults: list[Fault] = []
    units: list[Unit] = []
    claims: list[_Claim] = []
    for schema in schemas:
        try:
            units.append(lower_schema(schema))
        except FaultError as error:
            faults += error.faults
            continue
        claims.append((units[-1].guard, _Guard(schema.stem, Place(schema.source, 1, 1))))
        for section in units[-1].sections:
            claims += section.names
        claims += _borrowed_views(schema)

    taken = dict(reversed(claims))
    pairs = [] if len(taken) == len(claims) else list(_repeats(claims))
    macros = {unit.guard for unit in units}
    macros.update(name for unit in units for section in unit.sections for name in section.macros)
    for unit in units:
        for section in unit.sections:
            if len(members := dict(section.members)) < len(section.members):
                pairs += _repeats(section.members)
            pairs += [
                (name, taken[name], members[name]) for name in sorted(macros & members.keys())
            ]

    reported: dict[frozenset[Named], Fault] = {}
    for name, first, second in pairs:
        reported.setdefault(frozenset((first, second)), _clash(name, first, second))
    for name in _outside(taken.keys()):
        reported.setdefault(frozenset((taken[name],)), _taken_outside(name, taken[name]))
    return faults + _roots(reported)


def is_taken(name: str, schemas: Iterable[Schema]) -> bool:
    """Whether a program of these schemas has a use for `name` at file scope."""
    if name == "main" or _outside({name}) or (is_reserved(name) and not is_runtime_name(name)):
        return True
    units = [lower_schema(schema) for schema in schemas]
    claims = (claim for unit in units for section in unit.sections for claim in section.names)
    return any(name == unit.guard for unit in units) or any(name == used for used, _ in claims)


def _repeats(claims: Iterable[_Claim]) -> Iterator[tuple[str, Named, Named]]:
    first: dict[str, Named] = {}
    for name, origin in claims:
        if name in first:
            yield name, first[name], origin
        else:
            first[name] = origin


def _borrowed_views(schema: Schema) -> list[_Claim]:
    """Views of imported types whose own schema has given the name T_list to another type."""
    if not schema.imports:
        return []
    viewed = {
        viewed_type(field): None
        for type in schema.types.values()
        if isinstance(type, Compound)
        for field in type.fields.values()
    }
    return [
        (f"{names.type_name(type)}_list", type)
        for type in viewed
        if isinstance(type, Compound | Enum | Alias)
        and type.schema is not schema
        and f"{type.name}_list" in type.schema.types
    ]


def _roots(reported: dict[frozenset[Named], Fault]) -> list[Fault]:
    """Leaves out clashes of fields and members that only follow from one of their types."""
    types = {
        origin
        for pair in reported
        for origin in pair
        if isinstance(origin, Compound | Enum) and all(isinstance(o, Compound | Enum) for o in pair)
    }
    within = {
        part
        for type in types
        for part in (
            type.members.values()
            if isinstance(type, Enum)
            else [*type.fields.values(), *type.functions.values()]
        )
    }
    return [fault for pair, fault in reported.items() if not pair <= within]


@cache
def _runtime_names() -> set[str]:
    found: set[str] = set()
    for file in resources.runtime_names():
        with open(os.path.join(resources.RUNTIME, file), encoding="utf-8") as source:
            found |= identifiers(source.read())
    return found


def _outside(taken: Collection[str]) -> list[str]:
    """The names that C, its library or the runtime has already."""
    found = {name for name in libc_names() if name in taken}
    found.update(name for name in taken if is_runtime_name(name) and name in _runtime_names())
    return sorted(found, key=lambda name: (len(name), name))


def _described(origin: Named) -> str:
    if isinstance(origin, _Guard):
        return f"the include guard of {quote(origin.name)}"
    kinds = ((Constant, "constant"), (Function, "function"), (Field, "field"), (Member, "member"))
    kind = next((word for cls, word in kinds if isinstance(origin, cls)), "type")
    if isinstance(origin, Function) and not origin.value:
        kind = "relation"
    return f"{kind} {quote(origin.name)}"


def _remedy(*origins: Named) -> str:
    if any(isinstance(origin, Field | Member) for origin in origins):
        return "give it a c_name" if len(origins) == 1 else "rename one, or give it a c_name"
    files = {origin.place.source.path for origin in origins if isinstance(origin, Definition)}
    if len(origins) == 1:
        return "rename it, or choose another prefix"
    return "rename one, or give its file another prefix" if len(files) > 1 else "rename one"


def _clash(name: str, first: Named, second: Named) -> Fault:
    a, b = first.place, second.place
    if a.source is b.source and (a.line, a.column) > (b.line, b.column):
        first, second = second, first
    message = f"{_described(second)} and {_described(first)} would both get the C name {name}"
    note = (first.place, f"{_described(first)} is here")
    return Fault(second.place, message, _remedy(first, second), (note,))


def _taken_outside(name: str, origin: Named) -> Fault:
    owner = "shapec's runtime" if is_runtime_name(name) else "C or its library"
    message = f"{_described(origin)} would get the C name {name}, which {owner} has already"
    return Fault(origin.place, message, _remedy(origin))
