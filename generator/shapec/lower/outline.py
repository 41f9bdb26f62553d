"""The order of a schema's C, and every name that it takes. No template is needed for this."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from shapec.exhaustive import assert_never
from shapec.faults import Fault, FaultError
from shapec.lower import api, descriptors, initializers, names, ordering
from shapec.lower.cfunction import CFunction
from shapec.lower.rules import entry_points
from shapec.model.record import Record
from shapec.model.types import (
    Alias,
    Compound,
    Constant,
    Enum,
    Field,
    Function,
    Item,
    Named,
    Schema,
    Struct,
    Union,
)

NamedType = Struct | Union | Enum | Alias
Claim = tuple[str, Named]  # a C name, and what it comes from
Claims = tuple[Sequence[str], Named]  # several, of which an empty one stands for none
MapField = tuple[Compound, Field]


class Section:
    """What stands under one banner: a type, the constants, or the functions of no type."""

    def __init__(self, title: str, type: NamedType | None = None) -> None:
        self.title = title
        self.type = type
        self.hidden_name = names.hidden_name(type) if type else ""  # `title` is then the usual one
        self.constants: Sequence[Constant] = ()
        # Before the type is defined:
        self.forward: list[str] = []  # structs that it points to, and that come later
        self.early_lists: list[Compound] = []  # those of them whose T_list it holds
        self.entries: list[MapField] = []  # its maps
        self.is_declared = False  # its typedef came earlier
        # After it:
        self.late_entries: list[MapField] = []  # maps of it, in itself or in an earlier type
        self.late_forward: list[str] = []  # later structs that its functions name
        self.has_list = False  # T_list
        self.functions: list[CFunction] = []  # from rules and expressions


class Outline(Record):
    guard: str
    sections: list[Section]
    claims: list[Claims]  # at file scope
    macros: list[str]  # those of them that even a member may not have
    members: list[list[Claim]]  # of each struct and union
    # What is used before its section:
    early_data: list[initializers.Data]
    early_inline: list[CFunction]
    early_static: list[CFunction]

    @property
    def names(self) -> list[Claim]:
        return each_claim(self.claims)


def each_claim(claims: Iterable[Claims]) -> list[Claim]:
    return [(name, origin) for taken, origin in claims for name in taken if name]


@cache
def outline(schema: Schema) -> Outline:
    """Raises FaultError."""
    sections = _Order(schema).sections
    claims = _Claims()
    lowered = _lower_rules(schema, sections)
    for section in sections:
        claims.add(section)
    _add_functions(lowered, claims)
    groups, inline, static = ordering.arrange([section.functions for section in sections])
    for section, group in zip(sections, groups, strict=True):
        section.functions = group
    return Outline(
        names.guard(schema),
        sections,
        claims.names,
        claims.macros,
        claims.members,
        _early_data(sections),
        inline,
        static,
    )


@cache
def viewed_types(schema: Schema) -> dict[object, None]:
    """The types whose T_list a schema's fields are, in the order of those."""
    return {
        field.item.alias if names.is_inline_text(field.item) else field.item.type: None
        for type in schema.types.values()
        if isinstance(type, Compound)
        for field in type.fields.values()
        if field.storage == "list_view"
    }


# ---- Order ---------------------------------------------------------------------------------------


def _items_of(functions: Iterable[Function]) -> list[Item]:
    """What the signatures of `functions` name."""
    items = []
    for function in functions:
        items += [param.item for param in function.params.values()]
        items += [function.returns] if function.returns else []
    return items


class _Order:
    """Gives each type its section, with whatever C must have seen by then."""

    def __init__(self, schema: Schema) -> None:
        self.sections: list[Section] = []
        self._schema = schema
        self._ahead: set[object] = set(schema.types.values())  # not yet defined
        self._declared: set[object] = set()  # those of them that have a typedef already
        self._listed: set[object] = set()  # and that have their T_list
        self._waiting: dict[object, list[MapField]] = {}  # by the type of their values
        if schema.constants:
            self._section("Constants").constants = list(schema.constants.values())
        for type in schema.types.values():
            self._place(type)
        if schema.functions:
            self._section("Functions")

    def _section(self, title: str, type: NamedType | None = None) -> Section:
        self.sections.append(Section(title, type))
        return self.sections[-1]

    def _place(self, type: NamedType) -> None:
        if type not in self._ahead:
            return
        match type:
            case Struct() | Union():
                needed = _items_of(type.functions.values())
                before = [item.alias or item.type for item in needed]
            case Alias():
                before = [type.item.type]
            case Enum():
                before = []
            case _:
                assert_never(type)
        for other in before:  # C can declare neither an enum nor an alias ahead
            if isinstance(other, (Enum, Alias)):
                self._place(other)

        section = self._section(names.stem(type), type)
        if isinstance(type, Compound):
            self._prepare(section, type)
        self._ahead.remove(type)
        section.is_declared = type in self._declared
        section.has_list = self._takes_list(type)
        if isinstance(type, Compound):
            section.late_entries = self._waiting.pop(type, [])
            for item in needed:
                section.late_forward += self._declare(item.type)

    def _prepare(self, section: Section, type: Compound) -> None:
        """Declares what `type` points to, where that is defined after it."""
        for field in type.fields.values():
            inner = field.item.type
            if inner in self._ahead and isinstance(inner, Compound):
                section.forward += self._declare(inner)
                if field.storage == "map":
                    section.forward.append(names.entry_type(type, field))
                    self._waiting.setdefault(inner, []).append((type, field))
                elif field.storage == "list_view" and self._takes_list(inner):
                    section.early_lists.append(inner)
            elif field.storage == "map":
                section.entries.append((type, field))

    def _declare(self, type: object) -> list[str]:
        if isinstance(type, Compound) and type in self._ahead and type not in self._declared:
            self._declared.add(type)
            return [] if type.extern else [names.type_name(type)]
        return []

    def _takes_list(self, type: NamedType) -> bool:
        """Whether to define T_list now. The schema may take that name, if no view needs it."""
        schema = self._schema
        is_wanted = f"{type.name}_list" not in schema.types or type in viewed_types(schema)
        is_new = type not in self._listed
        self._listed.add(type)
        return is_wanted and is_new


_Lowered = tuple[Section, CFunction, Named]


def _lower_rules(schema: Schema, sections: Sequence[Section]) -> list[_Lowered]:
    """Each section's invariants, relations and functions. Raises FaultError."""
    origins: list[tuple[Section, Compound | Function]] = []
    for section in sections:
        if isinstance(type := section.type, Compound):
            origins += [(section, type)] if type.invariants else []
            origins += [(section, function) for function in type.functions.values()]
    origins += [(sections[-1], function) for function in schema.functions.values()]

    lowered: list[_Lowered] = []
    faults: list[Fault] = []
    for section, origin in origins:
        try:
            if isinstance(origin, Function):
                functions = entry_points.lower_function(origin)
            else:
                functions = entry_points.lower_invariants(origin)
        except FaultError as error:
            faults += error.faults
            continue
        for function in functions if not schema.c.inline else ():
            if function.linkage == "inline":  # another schema's rules may call any but invariants
                function.linkage = "extern" if isinstance(origin, Function) else "static"
        lowered += [(section, function, origin) for function in functions]
    if faults:
        raise FaultError(*faults)
    return lowered


def _add_functions(lowered: Sequence[_Lowered], claims: _Claims) -> None:
    """A schema's own name wins over a function that a later release added, such as T_f_trusted."""
    taken = {x.name for _, x, _ in lowered if not x.yields_name}
    if any(x.yields_name for _, x, _ in lowered):
        taken.update(name for group, _ in claims.names for name in group)
    kept = [(s, x, origin) for s, x, origin in lowered if not (x.yields_name and x.name in taken)]
    claims.names[:0] = [([function.name], origin) for _, function, origin in kept]
    for section, function, _ in kept:
        section.functions.append(function)


def _early_data(sections: Sequence[Section]) -> list[initializers.Data]:
    """What the T_INIT of a later type points to, if an inline function makes one."""
    later = {names.init_macro(s.type): s.type for s in sections if isinstance(s.type, Compound)}
    found: list[initializers.Data] = []
    for section in sections:
        if isinstance(section.type, Compound):
            later.pop(names.init_macro(section.type), None)
        pending = [sorted(f.uses) for f in section.functions if f.linkage == "inline"]
        for used in pending:
            for macro in [initializers.initial(later.pop(name)) for name in used if name in later]:
                found += macro.data
                pending.append(macro.uses)
    return found


# ---- Names ---------------------------------------------------------------------------------------


class _Claims:
    def __init__(self) -> None:
        self.names: list[Claims] = []
        self.macros: list[str] = []
        self.members: list[list[Claim]] = []

    def _take(self, taken: Sequence[str], origin: Named) -> None:
        self.names.append((taken, origin))

    def _take_macro(self, name: str, origin: Named) -> None:
        self.macros.append(name)
        self._take([name], origin)

    def add(self, section: Section) -> None:
        for constant in section.constants:
            self._take_macro(names.constant(constant), constant)
        for owner, field in section.entries + section.late_entries:
            self._take([names.entry_type(owner, field)], field)
        type = section.type
        if type is None:
            return
        if not type.extern:
            self._take([type.c_exact or names.stem(type)], type)
        if section.hidden_name:
            self._take([names.stem(type)], type)
        match type:
            case Struct():
                self._compound(type)
            case Union():
                self._compound(type)
                self._enum(type.kind)
                self._take([names.type_name(type.kind)], type)
                self._take_macro(names.variants_macro(type), type)
                for variant in type.fields.values():
                    self._take([names.variant_type(type, variant)], variant)
            case Enum():
                self._enum(type)
                self._take(descriptors.enum_tables(type), type)
            case Alias():
                pass
            case _:
                assert_never(type)
        for listed in [*section.early_lists, *[type] * section.has_list]:
            self._take([f"{names.stem(listed)}_list"], listed)

    def _enum(self, enum: Enum) -> None:
        for member in () if enum.extern else enum.members.values():
            origin = enum.union.fields[member.name] if enum.union else member
            self._take([names.enumerator(enum, member)], origin)
            self.macros += [names.enumerator(enum, member)] if enum.base else []
        for member in enum.members.values():
            if (macro := names.enum_value(enum, member)) != names.enumerator(enum, member):
                self._take_macro(macro, member)
        self._take(api.enum_functions(enum), enum.union or enum)

    def _compound(self, type: Compound) -> None:
        self._take_macro(names.init_macro(type), type)
        members: list[Claim] = []
        for field in type.fields.values():
            if field.optional and (flag := names.has_member(field)):
                members.append((flag, field))
            members.append((names.member(field), field))
            self._take(api.accessors(type, field), field)
            if field.counted:
                self._take([names.count_descriptor(type, field)], field)
        self.members.append(members)
        data = [data.name for data in initializers.initial(type).data]
        self._take([*api.methods(type), *api.helpers(type), *data, *descriptors.tables(type)], type)
