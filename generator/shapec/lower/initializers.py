"""The initializer of any value of any type, and of a type's T_INIT."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from shapec.exhaustive import assert_never
from shapec.lower import literals, names
from shapec.lower.wrap import Braces, Initializer, after, flat
from shapec.model.types import (
    BYTES,
    VOID,
    Bool,
    Compound,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Length,
    Struct,
    Text,
    Type,
    Union,
    Void,
)
from shapec.model.values import UNKNOWN_DIM, Value

_NO_ITEMS = Braces(("NULL", "0"))


class Initializers:
    """Writes values positionally, with what a view points to as a compound literal.

    That is constant data only in C, and outside any function.
    """

    designated = False

    def __init__(self, *, abbreviates: bool = True) -> None:
        self.abbreviates = abbreviates  # a value that equals T_INIT to that name
        self.names_a_later_variant = False  # which C++ cannot do

    def out_of_line(self, type: str, contents: Initializer, *, array: bool) -> Initializer:
        """A pointer to constant data."""
        if array:
            return after(f"(const {type}[])", contents)
        if isinstance(contents, str):  # a T_INIT
            return f"&(const {type}){contents}"
        return after(f"&(const {type})", contents)

    def contents(self) -> Initializers:
        """What writes the data that a view points to, which may be of the type being defined."""
        return Initializers(abbreviates=False)

    def value(self, type: Type, value: Value) -> Initializer:
        return self.item(Item(type), value)

    def item(self, item: Item, value: Value) -> Initializer:
        type = item.type
        if isinstance(type, Text):
            return self._text(item, value)
        if not isinstance(type, Compound):
            return literals.scalar(type, value)
        if item.pointer:
            target = self.contents().value(type, value)
            return self.out_of_line(names.type_name(type), target, array=False)
        if self.abbreviates and is_initial(type, value):
            return self.zero(item)
        return self.compound(type, value)

    def zero(self, item: Item) -> Initializer:
        return zero(item)

    def compound(self, type: Compound, value: Value) -> Braces:
        """A struct or union; T_INIT's contents if `value` is None."""
        if isinstance(type, Union):
            return self._union(type, value)
        if value is None:
            value = {f.name: f.default for f in type.fields.values() if f.default is not None}
            for field in type.fields.values():
                if field.length.count_field and field.default is not None:
                    value[field.length.count_field.name] = len(field.default)
        parts = []
        for field in type.fields.values():
            held = value.get(field.name)
            if self.designated and held is None:
                continue
            if field.optional:
                present = "false" if held is None else "true"
                parts.append(self._member(names.has_member(field), present))
            parts.append(self._member(names.member(field), self.field(type, field, held)))
        if not parts and type.fields:
            first = next(iter(type.fields.values()))
            parts.append(self._member(names.has_member(first), "false"))
        return Braces(parts or ("0",))

    def _member(self, name: str, initializer: Initializer) -> Initializer:
        return after(f".{name} = ", initializer) if self.designated else initializer

    def _union(self, union: Union, value: Value) -> Braces:
        held = union.fields[value.name] if value else next(iter(union.fields.values()))
        kind = self._member("kind", names.kind(union, held))
        first = next((f for f in union.fields.values() if f.item.type is not VOID), None)
        if first is None or (self.designated and held.item.type is VOID):
            return Braces((kind,))
        if held.item.type is VOID:
            return Braces((kind, Braces((self.field(union, first, None),))))
        contents = self.field(union, held, value.value if value else None)
        if self.designated:
            return Braces((kind, after(f".as.{names.member(held)} = ", contents)))
        if held is not first:
            self.names_a_later_variant = True
            contents = after(f".{names.member(held)} = ", contents)
        return Braces((kind, Braces((contents,))))

    def field(self, owner: Compound, field: Field, value: Value) -> Initializer:
        """One member; what T_INIT gives a field that has no default, if `value` is None."""
        item, length = field.item, field.length
        if not field.container:
            if value is None:
                return self.zero(item)
            if field.default_constant and value is field.default:
                return literals.scalar(item.type, value, field.default_constant)
            return self.item(item, value)

        if length.capacity is None:
            return self._view(owner, field, value) if value else _NO_ITEMS
        if value:
            elements = [self.item(item, element) for element in value]
        elif value is None and not is_all_zero(item) and (size := _initial_size(length)):
            elements = [self.zero(item)] * size
        else:
            elements = [self.zero(item) if isinstance(item.type, (Compound, Enum, Text)) else "0"]
        if length.size or length.count_field:
            return Braces(elements)
        return Braces((Braces(elements), str(len(value or ()))))

    def _view(self, owner: Compound, field: Field, value: Value) -> Braces:
        inner = self.contents()
        elements: list[Initializer]
        if field.container == "map":
            type = names.entry_type(owner, field)
            elements = [
                Braces((inner.text_view(key, ""), inner.item(field.item, element)))
                for key, element in value.items()
            ]
        else:
            type = names.item_type(field.item)
            elements = [inner.item(field.item, element) for element in value]
        return Braces((self.out_of_line(type, Braces(elements), array=True), str(len(value))))

    def _text(self, item: Item, data: bytes) -> Braces:
        if not names.is_inline_text(item):
            return self.text_view(data, "(const uint8_t *)" if item.type is BYTES else "")
        if len(data) > literals.LONGEST_STRING:
            return Braces((_byte_by_byte(data, item.type is BYTES), str(len(data))))
        return Braces((literals.string(data), str(len(data))))

    def text_view(self, data: bytes, cast: str) -> Braces:
        if len(data) <= literals.LONGEST_STRING:
            return Braces((cast + literals.string(data), str(len(data))))
        contents = _byte_by_byte(data + b"\0", bool(cast))
        pointer = self.out_of_line("uint8_t" if cast else "char", contents, array=True)
        return Braces((pointer, str(len(data))))


class Designated(Initializers):
    """Names each member, for data that people read."""

    designated = True

    def __init__(self) -> None:
        super().__init__(abbreviates=False)

    def contents(self) -> Initializers:
        return self


class Data(NamedTuple):
    """A constant that a T_INIT names."""

    name: str
    declaration: str
    value: Initializer


class _Portable(Initializers):
    """For a macro, which must serve within functions and in C++: views point to named data."""

    def __init__(self, stem: str) -> None:
        super().__init__()
        self.stem = stem  # of the names of that data
        self.data: list[Data] = []
        self.macros: list[str] = []  # the T_INIT of other types
        self._uses: dict[str, int] = {}

    def zero(self, item: Item) -> Initializer:
        if isinstance(item.type, Compound) and not item.pointer:
            self.macros.append(names.init_macro(item.type))
        return zero(item)

    def field(self, owner: Compound, field: Field, value: Value) -> Initializer:
        outer = self.stem
        self.stem = f"{outer}_{names.word(field)}"
        written = super().field(owner, field, value)
        self.stem = outer
        return written

    def out_of_line(self, type: str, contents: Initializer, *, array: bool) -> Initializer:
        use = self._uses[self.stem] = self._uses.get(self.stem, 0) + 1
        name = f"{self.stem}_default{use if use > 1 else ''}_"
        self.data.append(Data(name, f"const {type} {name}{'[]' if array else ''}", contents))
        return name if array else f"&{name}"


class Initial(NamedTuple):
    """A type's T_INIT."""

    name: str
    contents: str
    data: list[Data]
    uses: list[str]  # the T_INIT of other types
    in_cpp: str  # the constant that stands for it in C++, which cannot name a later variant


@cache
def initial(type: Compound) -> Initial:
    own, name = names.type_name(type), names.init_macro(type)
    writer = _Portable(own)
    contents = flat(writer.compound(type, None))
    in_cpp = names.initial(type) if writer.names_a_later_variant else ""
    if in_cpp:
        writer.data.append(Data(in_cpp, f"const {own} {in_cpp}", name))
    return Initial(name, contents, writer.data, writer.macros, in_cpp)


class _Expanded(Initializers):
    """Names no T_INIT that a value could spell out, so that equal values are equal text."""

    def __init__(self) -> None:
        super().__init__(abbreviates=False)

    def field(self, owner: Compound, field: Field, value: Value) -> Initializer:
        type = field.item.type
        if (
            value is None
            and isinstance(type, Compound)
            and not (field.container or field.item.pointer)
        ):
            return _initial(type)
        return super().field(owner, field, value)


def _initial_size(length: Length) -> int:
    """Of an inline list that has no default. Another list's default may set its count field."""
    if length.count_field:
        return max(len(other.default or ()) for other in length.count_field.counted)
    return length.size.value if length.size else 0


def _byte_by_byte(data: bytes, unsigned: bool) -> Braces:
    return Braces([str(byte) if unsigned else literals.character(byte) for byte in data])


@cache
def _initial(type: Compound) -> str:
    return flat(_Expanded().compound(type, None))


def is_initial(type: Compound, value: Value) -> bool:
    """Whether T_INIT gives `value`. Text is compared, since it tells -0.0 from 0.0."""
    return flat(_Expanded().compound(type, value)) == _initial(type)


def zero(item: Item) -> Initializer:
    """What T_INIT gives an item that has no default."""
    match type := item.type:
        case Struct() | Union():
            return "NULL" if item.pointer else names.init_macro(type)
        case Text():
            return Initializers().item(item, b"")
        case Enum():
            return names.enumerator(type, next(iter(type.members.values())))
        case Dim():
            return literals.scalar(type, UNKNOWN_DIM)
        case Integer() | Float() | Bool():
            return literals.scalar(type, 0)
        case Void():
            return ""
        case _:
            assert_never(type)


def is_all_zero(item: Item) -> bool:
    """Whether C's own filling of an array with zeros gives `zero(item)`."""
    match type := item.type:
        case Struct() | Union() | Dim():
            return False
        case Text():
            return names.is_inline_text(item)
        case Enum():
            return next(iter(type.members.values())).value == 0
        case Integer() | Float() | Bool() | Void():
            return True
        case _:
            assert_never(type)
