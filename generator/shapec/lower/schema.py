"""A whole schema as C: what goes in each section, and what must be declared ahead of it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from shapec.faults import Fault, FaultError
from shapec.lower import comments, descriptors, methods, names, ordering, rules, sameness, typedefs
from shapec.lower.accessors import accessors
from shapec.lower.cfunction import CFunction
from shapec.lower.make import make
from shapec.lower.section import Section
from shapec.model.types import Alias, Compound, Enum, Field, Function, Item, Schema, Struct, Union


class Unit(NamedTuple):
    """All that the three files of a schema say."""

    guard: str
    doc: list[str]
    includes: list[str]
    needs_math: bool
    inline_prototypes: list[str]  # of what is private, and used before it is defined
    source_prototypes: list[str]
    sections: list[Section]


@cache
def lower_schema(schema: Schema, *, is_printed: bool) -> Unit:
    """Raises FaultError. Both the search for clashes and rendering want the result.

    Unless it `is_printed`, the unit has all its names but not all its text.
    """
    lowering = _Lowering(schema, is_printed=is_printed)
    lowering.run()
    if lowering.faults:
        raise FaultError(*lowering.faults)
    written = lowering.written if is_printed else []
    return Unit(
        names.guard(schema),
        comments.file_doc(schema),
        sorted({names.header(imported) for imported in schema.imports}),
        rules.uses_math(schema),
        ordering.settle_inline(written, lowering.sections),
        ordering.settle_source(written),
        lowering.sections,
    )


def _items_of(functions: Iterable[Function]) -> list[Item]:
    """What the signatures of `functions` name."""
    items = []
    for function in functions:
        items += [param.item for param in function.params.values()]
        items += [function.returns] if function.returns else []
    return items


def _accessors(section: Section, type: Struct | Union) -> None:
    if isinstance(type, Struct) and type.readonly:
        section.add([(make(type), type)])
    for group in accessors(type):
        section.add(group)
    if isinstance(type, Union):
        section.add([(function, type) for function in methods.enum_functions(type.kind)])


def _methods(section: Section, type: Struct | Union) -> None:
    common = [
        methods.init(type),
        *methods.validate(type),
        *sameness.equal(type),
        *sameness.hash_of(type),
        methods.clone(type),
        *methods.yaml(type),
    ]
    section.add([(function, type) for function in common])


class _Lowering:
    def __init__(self, schema: Schema, *, is_printed: bool) -> None:
        self.schema = schema
        self.is_printed = is_printed
        self.sections: list[Section] = []
        self.faults: list[Fault] = []
        self.written: list[ordering.Placed] = []  # from rules and expressions
        self.compounds: list[tuple[Section, Struct | Union]] = []
        self.ahead = dict.fromkeys(schema.types.values())  # not yet defined
        self.declared: set[object] = set()  # those of them that have a typedef already
        self.viewed: set[object] = set()  # and that have their T_list
        self.entries: dict[object, list[tuple[Compound, Field]]] = {}  # that wait for a type

    def run(self) -> None:
        if self.schema.constants:
            section = self._section("Constants")
            for constant in self.schema.constants.values():
                typedefs.define_constant(section, constant)
        for type in self.schema.types.values():
            self._type(type)
        # One step for all types, and then the next: that keeps a step's code in the processor's
        # caches, which saves a seventh of a large run.
        self._rules()
        for step in (_accessors, _methods, self._view, descriptors.describe):
            for section, compound in self.compounds:
                step(section, compound)

    def _section(self, title: str) -> Section:
        self.sections.append(Section(title, is_printed=self.is_printed))
        return self.sections[-1]

    def _type(self, type: Struct | Union | Enum | Alias) -> None:
        if type not in self.ahead:
            return
        if isinstance(type, Compound):
            self._compound(type)
            return
        if isinstance(type, Alias) and isinstance(type.item.type, Enum):
            self._type(type.item.type)
        del self.ahead[type]
        section = self._section(names.type_name(type))
        if isinstance(type, Alias):
            typedefs.define_alias(section, type)
            self._view(section, type)
        else:
            typedefs.define_enum(section, type)
            self._view(section, type)
            section.add([(function, type) for function in methods.enum_functions(type)])
            descriptors.describe_enum(section, type)

    def _view(self, section: Section, type: Compound | Enum | Alias) -> None:
        """Defines T_list, but leaves that name to a type of the schema's if no view needs it."""
        is_wanted = f"{type.name}_list" not in self.schema.types or type in viewed_types(
            self.schema
        )
        if is_wanted and type not in self.viewed:
            self.viewed.add(type)
            typedefs.define_view(section, type)

    def _declare(self, section: Section, type: object) -> None:
        if isinstance(type, (Struct, Union)) and type in self.ahead and type not in self.declared:
            self.declared.add(type)
            section.header.append(typedefs.declare_early(names.type_name(type)))

    def _prepare(self, section: Section, type: Compound) -> None:
        """Declares what `type` points to, where that is defined after it."""
        for field in type.fields.values():
            inner = field.item.type
            is_ahead = inner in self.ahead
            if field.container == "map" and not is_ahead:
                typedefs.define_entry(section, type, field)
            elif is_ahead and isinstance(inner, Compound):
                self._declare(section, inner)
                if field.container == "list":
                    self._view(section, inner)
                elif field.container:
                    section.header.append(typedefs.declare_early(names.entry_type(type, field)))
                    self.entries.setdefault(inner, []).append((type, field))

    def _compound(self, type: Struct | Union) -> None:
        signatures = _items_of(type.functions.values())
        for item in signatures:  # C can declare neither an enum nor an alias ahead
            if isinstance(needed := item.alias or item.type, (Enum, Alias)):
                self._type(needed)

        section = self._section(names.type_name(type))
        self._prepare(section, type)
        if isinstance(type, Union):
            typedefs.define_enum(section, type.kind)
            typedefs.define_union(section, type)
        else:
            typedefs.define_struct(section, type)
        del self.ahead[type]
        for owner, field in self.entries.pop(type, ()):
            typedefs.define_entry(section, owner, field)
        typedefs.define_init(section, type)
        if isinstance(type, Union):
            typedefs.define_variants_macro(section, type)

        for item in signatures:
            self._declare(section, item.type)
        self.compounds.append((section, type))

    def _rules(self) -> None:
        """Invariants, relations and functions."""
        origins: list[tuple[Section, Compound | Function]] = []
        for section, type in self.compounds:
            origins += [(section, type)] if type.invariants else []
            origins += [(section, function) for function in type.functions.values()]
        if self.schema.functions:
            section = self._section("Functions")
            origins += [(section, function) for function in self.schema.functions.values()]
        lowered = [self._lower(origin) for _, origin in origins]
        for (section, origin), functions in zip(origins, lowered, strict=True):
            self.written += [(function, section) for function in functions]
            section.add([(function, origin) for function in functions])

    def _lower(self, origin: Compound | Function) -> list[CFunction]:
        try:
            if isinstance(origin, Function):
                return rules.lower_function(origin)
            return rules.lower_invariants(origin)
        except FaultError as error:
            self.faults += error.faults
            return []


@cache
def viewed_types(schema: Schema) -> dict[object, None]:
    """The types whose T_list a schema's fields are, in the order of those."""
    return {
        field.item.alias if names.is_inline_text(field.item) else field.item.type: None
        for type in schema.types.values()
        if isinstance(type, Compound)
        for field in type.fields.values()
        if field.container == "list" and not field.length.capacity
    }
