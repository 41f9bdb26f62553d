"""The views of constants and named types.

A type's `c_type` is how C spells it, and its `name` starts the names that are made from it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from shapec.exhaustive import assert_never
from shapec.lower import (
    api,
    checks,
    comments,
    descriptors,
    expectations,
    initializers,
    literals,
    names,
    traversal,
)
from shapec.lower.c_fields import Parameter, c_member
from shapec.lower.c_items import c_item
from shapec.lower.c_walks import Walk
from shapec.model.record import Record
from shapec.model.types import (
    CSTRING,
    I32,
    Alias,
    Compound,
    Constant,
    Enum,
    Field,
    Float,
    Struct,
    Union,
    is_flags,
)
from shapec.model.values import Value

if TYPE_CHECKING:
    from shapec.lower.c_copy import Detach


def _constant(value: Value) -> str:
    """A number or text; a list, as an initializer."""
    if isinstance(value, tuple):
        return f"{{{', '.join(map(_constant, value))}}}"
    if isinstance(value, bytes):
        return literals.string(value)
    return (
        literals.integer(value)
        if isinstance(value, int)
        else literals.floating(value, in_macro=True)
    )


class CConstant:
    def __init__(self, constant: Constant) -> None:
        text = _constant(constant.value)
        self.name = names.constant(constant)
        self.value = f"({text})" if text[0] in "-(" else text
        self.doc = comments.paragraphs(constant.doc)


class Enumerator(Record):
    name: str
    declared: str  # the same, unless a variable would hide it
    value: int
    number: str  # the same, as a literal
    doc: list[str]
    key: str  # its name in YAML, as a literal


class CEnum:
    """An enum, or the `kind` of a union."""

    kind = "enum"

    def __init__(self, enum: Enum) -> None:
        self.name, self.c_type = names.stem(enum), names.type_name(enum)
        self.extern = enum.extern
        self.declared = names.declared_type(enum)  # as T_name and T_parse take it
        self.base = names.type_name(enum.base) if enum.base else ""
        self.is_flags = enum.is_flags
        self.key = literals.name(enum.name)
        self.fn = api.enum_functions(enum)
        self.descriptor = names.descriptor(enum.union or enum)
        self.members = [
            Enumerator(
                names.enum_value(enum, member),
                names.enumerator(enum, member),
                member.value,
                literals.number_of(enum, member.value),
                [] if enum.union else comments.paragraphs(member.doc),
                literals.name(member.name),
            )
            for member in enum.members.values()
        ]
        self.counts_from_0 = all(member.number == str(i) for i, member in enumerate(self.members))
        self.by_value = sorted(self.members, key=lambda member: descriptors.as_int64(member.value))
        self.former_names = descriptors.former_names(enum)
        low, high = self.by_value[0].value, self.by_value[-1].value
        # Compilers warn of a comparison with either end of int32_t.
        self.is_range = (
            not (enum.base or enum.extern)
            and high - low + 1 == len(self.members)
            and low > I32.low
            and high < I32.high
        )
        if enum.union:
            self.doc = []
        else:
            self.doc = comments.extern_doc(enum) if enum.extern else comments.paragraphs(enum.doc)
            self.tables = descriptors.enum_tables(enum)
            self.by_name = descriptors.members_by_name(enum)


class CAlias:
    kind = "alias"

    def __init__(self, alias: Alias) -> None:
        item = alias.item
        self.name, self.c_type = names.stem(alias), names.type_name(alias)
        self.item = c_item(item)
        self.base = names.type_name(item.type)
        self.base_list = "" if names.is_inline_text(item) else names.list_type(item)
        facts = comments.sentences(comments.limits(item))
        if alias.default is not None:
            facts.append(f"Default: {comments.shown(item.type, alias.default)}.")
        self.doc = comments.with_facts(alias.doc, facts)


class CEntry:
    """The entry of a map."""

    def __init__(self, owner: Compound, field: Field) -> None:
        self.name = names.entry_type(owner, field)
        self.owner = names.type_name(owner)
        self.member = names.member(field)
        self.value_type = names.item_type(field.item)
        self.limits = " ".join(comments.sentences(comments.limits(field.item)))


class CCompound:
    """A struct or a union."""

    def __init__(self, type: Struct | Union) -> None:
        self.model = type
        self.name, self.c_type = names.stem(type), names.type_name(type)
        self.extern = type.extern
        self.holds_extern = expectations.holds_extern(type)
        self.kind = "union" if isinstance(type, Union) else "struct"
        self.key = literals.name(type.name)
        self.fn = api.methods(type)
        self.tables = descriptors.tables(type)
        self.initial = initializers.initial(type)
        self.described = descriptors.Described(type)
        self.fields = [c_member(type, field) for field in type.fields.values()]
        self.accessors = [api.accessors(type, field) for field in type.fields.values()]
        self.counters = [
            (names.count_descriptor(type, f.model), f) for f in self.fields if f.counted
        ]
        self.doc = comments.type_doc(type)
        self.has_view = type.has_view
        self.is_large = traversal.is_large(type)
        self.invariants = names.method(type, "invariants_") if type.invariants else ""
        has_checks = any(field.checks for field in self.fields)  # spares working them out again
        self.can_be_invalid = has_checks or checks.can_be_invalid(type)

        self.linkage = traversal.linkage_of(type)
        self.is_deep = traversal.is_deep(type)
        self.reach = traversal.reach(type)
        self.part_size = traversal.FIELDS_IN_A_PART
        # One walk for each part, or else one for all its fields.
        parts = traversal.parts(type) or {"": slice(None)}
        self.walks = [Walk(type, self.fields[part], suffix) for suffix, part in parts.items()]

    @property
    def extern_doc(self) -> list[str]:
        return comments.extern_doc(self.model)

    @property
    def member_names(self) -> set[str]:
        """In C++, each hides a type of the same name."""
        return {name for field in self.fields for name in (field.name, field.has)}

    @property
    def writer(self) -> Literal["flat", "no_float", "any"]:
        """The least that can write its YAML. Only its own fields decide, to keep diffs small.

        A flat one is a struct of integers, bools, enums and text, and of lists of those.
        """
        is_flat = self.kind == "struct"
        for field in self.model.fields.values():
            if isinstance(type := field.item.type, (Float, Compound)):
                return "any"
            is_flat &= not (field.container == "map" or type is CSTRING or is_flags(type))
        return "flat" if is_flat else "no_float"

    @property
    def short_cut(self) -> Detach | None:
        """T_detach_."""
        if not api.detach(self.model):
            return None
        from shapec.lower.c_copy import Detach  # which most schemas have no need of

        return Detach(self.model, self.fields)

    def make(self) -> tuple[str, list[Parameter]]:
        """The name of T_make's variable, and its parameters."""
        scope = names.Scope(self.model.schema)
        given = scope.params([field for field in self.model.fields.values() if not field.counted])
        made = scope.fresh("made")
        params = [Parameter(self.model, field, made, *pair) for field, pair in given.items()]
        for param in params:
            if param.field.storage == "map":
                param.undo = scope.fresh(f"{param.name}_order")
        return made, params


class CUnion(CCompound):
    def __init__(self, union: Union) -> None:
        super().__init__(union)
        self.enum = CEnum(union.kind)
        self.held = [variant for variant in self.fields if variant.item.form != "void"]
        self.variants_macro = names.variants_macro(union)
        self.callback = "X"  # that macro's parameter
        while self.callback in self.member_names:
            self.callback += "_"


CType = CCompound | CEnum | CAlias


def c_type(type: Struct | Union | Enum | Alias) -> CType:
    match type:
        case Struct():
            return CCompound(type)
        case Union():
            return CUnion(type)
        case Enum():
            return CEnum(type)
        case Alias():
            return CAlias(type)
        case _:
            assert_never(type)
