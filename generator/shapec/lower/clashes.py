"""Finds two things that would get one C name, within a schema or anywhere in a program."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain

from shapec import resources
from shapec.faults import Fault, FaultError, Place
from shapec.lower import names, reserved
from shapec.lower.cfunction import identifiers
from shapec.lower.outline import Claim, Claims, Outline, each_claim, outline, viewed_types
from shapec.model.types import (
    Alias,
    Compound,
    Constant,
    Enum,
    Field,
    Function,
    Member,
    Named,
    Schema,
    Union,
)
from shapec.read.scalars import quote


class _Guard(Named):
    """Stands for a schema file, whose stem makes its header's include guard."""


def find(schemas: Sequence[Schema]) -> list[Fault]:
    """All that keeps `schemas` from becoming one C program. Each pair is reported once."""
    faults: list[Fault] = []
    units: list[Outline] = []
    claims: list[Claims] = []
    for schema in schemas:
        try:
            units.append(outline(schema))
        except FaultError as error:
            faults += error.faults
            continue
        claims.append(([units[-1].guard], _Guard(schema.stem, Place(schema.source, 1, 1))))
        claims += units[-1].claims
        claims += _borrowed_views(schema)

    claimed = list(filter(None, chain.from_iterable([group for group, _ in claims])))
    taken = set(claimed)
    origins = cache(lambda: dict(reversed(each_claim(claims))))  # only a fault needs them
    pairs = [] if len(taken) == len(claimed) else list(_repeats(each_claim(claims)))
    macros = {name for unit in units for name in (unit.guard, *unit.macros)}
    for own in chain.from_iterable(unit.members for unit in units):
        if len(members := dict(own)) < len(own):
            pairs += _repeats(own)
        for name in sorted(macros.intersection(members)):
            pairs.append((name, origins()[name], members[name]))

    found: dict[frozenset[Named], Fault] = {}
    words = _Words(schemas)
    for name, first, second in pairs:
        found.setdefault(frozenset((first, second)), words.clash(name, first, second))
    outside = _outside(taken, {schema.prefix for schema in schemas})
    refused = [(name, owner, origins()[name]) for name, owner in outside]
    for name, owner, origin in [*refused, *_misfits(schemas)]:
        found.setdefault(frozenset((origin,)), words.taken_outside(name, owner, origin))
    return faults + _roots(found)


def refuse(schemas: Sequence[Schema]) -> None:
    """Raises FaultError with what `find` finds."""
    if faults := find(schemas):
        raise FaultError(*faults)


def is_taken(name: str, schemas: Iterable[Schema]) -> bool:
    """Whether a program of these schemas has a use for `name` at file scope."""
    is_reserved = reserved.is_reserved(name) and not reserved.is_runtime_name(name)
    if name == "main" or is_reserved or _outside({name}, {name}):
        return True
    units = map(outline, schemas)
    return any(name == unit.guard or name in dict(unit.names) for unit in units)


def _misfits(schemas: Sequence[Schema]) -> Iterator[tuple[str, str, Named]]:
    """Names that a schema spells in full, and that cannot stand where it puts them; and whose."""
    for schema in schemas:
        for type in schema.types.values():
            fields = type.fields.values() if isinstance(type, Compound) else ()
            for field in fields:
                if names.member(field) in reserved.C_KEYWORDS:
                    yield names.member(field), "C", field
            members = type.members.values() if isinstance(type, Enum) and not type.extern else ()
            for named in (type, *members):
                if not (name := named.c_exact):
                    continue
                is_macro = isinstance(type, Enum) and type.base and named is not type
                if reserved.is_runtime_name(name) or (is_macro and name in reserved.LOCALS):
                    yield name, "the generated code", named


def _repeats(claims: Iterable[Claim]) -> Iterator[tuple[str, Named, Named]]:
    first: dict[str, Named] = {}
    for name, origin in claims:
        if name in first:
            yield name, first[name], origin
        else:
            first[name] = origin


def _borrowed_views(schema: Schema) -> list[Claims]:
    """Views of imported types whose own schema has given the name T_list to another type."""
    if not schema.imports:
        return []
    return [
        ([f"{names.stem(type)}_list"], type)
        for type in viewed_types(schema)
        if isinstance(type, (Compound, Enum, Alias))
        and type.schema is not schema
        and f"{type.name}_list" in type.schema.types
    ]


def _roots(reported: dict[frozenset[Named], Fault]) -> list[Fault]:
    """Leaves out clashes of fields and members that only follow from one of their types."""
    types = {
        origin
        for pair in reported
        for origin in pair
        if isinstance(origin, (Compound, Enum))
        and all(isinstance(o, (Compound, Enum)) for o in pair)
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
    for file in resources.runtime_sources():
        with open(os.path.join(resources.RUNTIME, file), encoding="utf-8") as source:
            found |= identifiers(source.read())
    return found


def _outside(taken: set[str], prefixes: Iterable[str]) -> list[tuple[str, str]]:
    """Those of `taken`, which start with one of `prefixes`, that are another's; and whose."""
    families = {prefix.partition("_")[0] for prefix in prefixes}
    families |= {family.upper() for family in families}
    owners: list[tuple[str, Iterable[str]]] = [
        *[("windows.h", reserved.windows_macros(family)) for family in families],
        ("cmocka", reserved.cmocka_names()),
        ("C or its library", reserved.file_scope_names()),
    ]
    if "SHAPEC" in families:
        owners.append(("shapec's runtime", filter(reserved.is_runtime_name, _runtime_names())))
    found = {name: owner for owner, own in owners for name in taken.intersection(own)}
    return sorted(found.items(), key=lambda pair: (len(pair[0]), pair[0]))


class _Words:
    """Words the faults."""

    def __init__(self, schemas: Sequence[Schema]) -> None:
        self._variants = {
            variant
            for schema in schemas
            for type in schema.types.values()
            if isinstance(type, Union)
            for variant in type.fields.values()
        }

    def _described(self, origin: Named) -> str:
        if isinstance(origin, _Guard):
            kind = "the include guard of"
        elif isinstance(origin, Field):
            kind = "variant" if origin in self._variants else "field"
        elif isinstance(origin, Function):
            kind = "function" if origin.value else "relation"
        else:
            kind = {Constant: "constant", Member: "member"}.get(origin.__class__, "type")
        return f"{kind} {quote(origin.name)}"

    def clash(self, name: str, first: Named, second: Named) -> Fault:
        a, b = first.place, second.place
        if a.source is b.source and (a.line, a.column) > (b.line, b.column):
            first, second = second, first
        if isinstance(first, (Field, Member)) or isinstance(second, (Field, Member)):
            hint = "rename one, or give it a c_name"
        else:
            hint = "rename one" if a.source is b.source else "rename one, or change its prefix"
        earlier = self._described(first)
        message = f"{self._described(second)} and {earlier} would both get the C name {name}"
        return Fault(second.place, message, hint, ((first.place, f"{earlier} is here"),))

    def taken_outside(self, name: str, owner: str, origin: Named) -> Fault:
        if origin.c_exact == name:
            message = f"{self._described(origin)} cannot be {name} in C, as {owner} has that name"
            return Fault(origin.place, message, 'choose another "c_exact"')
        remedy = "give it a c_name" if isinstance(origin, (Field, Member)) else "rename it"
        message = (
            f"{self._described(origin)} would get the C name {name}, which {owner} has already"
        )
        return Fault(origin.place, message, f"{remedy}, or choose another prefix")
