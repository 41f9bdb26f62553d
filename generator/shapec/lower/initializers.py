"""The initializer of any value of any type, and of a type's T_INIT."""

from __future__ import annotations

from functools import cache

from shapec.exhaustive import assert_never
from shapec.lower import literals, names
from shapec.lower.expectations import holds_extern
from shapec.lower.wrap import Braces, Initializer, after, flat
from shapec.model.record import Record
from shapec.model.types import (
    BYTES,
    CSTRING,
    STRING,
    U32,
    USIZE,
    VOID,
    Bool,
    Compound,
    Dim,
    Enum,
    Field,
    Float,
    Integer,
    Item,
    Pointer,
    Struct,
    Text,
    Type,
    Union,
    Void,
)
from shapec.model.values import UNKNOWN_DIM, Value

_MOST_REPEATS = 16384  # of the runtime's SHAPEC_TIMES_ macros, which go in powers of 4


class Initializers:
    """Writes values positionally, with what a view points to as a compound literal.

    That is constant data only in C, and outside any function.
    """

    designated = False
    in_macro = False
    null = "NULL"

    def __init__(self, *, abbreviates: bool = True) -> None:
        self.abbreviates = abbreviates  # a value that equals T_INIT to that name
        self.needs_c = False  # it has named a member, or done something else that C++ cannot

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
        if type is USIZE and value > U32.high:
            return f"SHAPEC_USIZE({literals.scalar(type, value)})"
        if not isinstance(type, Compound):
            return literals.scalar(type, value, in_macro=self.in_macro)
        if item.pointer:
            target = self.contents().value(type, value)
            return _lent(item, self.out_of_line(names.type_name(type), target, array=False))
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
        names_members = holds_extern(type)
        self.needs_c |= names_members
        label = _designated if names_members else self._member
        fields = list(type.fields.values())
        if self.designated:
            fields = [field for field in fields if field.name in value] or fields[:1]
        parts: list[Initializer] = []
        for field in fields:
            held = value.get(field.name)
            if flag := field.optional and names.has_member(field):
                parts.append(label(flag, "false" if held is None else "true"))
            is_left_out = self.designated and flag and held is None
            if not (is_left_out or (names_members and _is_opaque(field))):
                parts.append(label(names.member(field), self.field(type, field, held)))
        return Braces(parts or ("0",))

    def _member(self, name: str, initializer: Initializer) -> Initializer:
        return _designated(name, initializer) if self.designated else initializer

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
            return Braces((kind, _designated(f"as.{names.member(held)}", contents)))
        if held is not first:
            self.needs_c = True
            contents = _designated(names.member(held), contents)
        else:
            contents = self._member(names.member(held), contents)
        return Braces((kind, Braces((contents,))))

    def field(self, owner: Compound, field: Field, value: Value) -> Initializer:
        """One member; what T_INIT gives a field that has no default, if `value` is None."""
        item, length = field.item, field.length
        if not field.container:
            if value is None:
                return self.zero(item)
            if field.default_constant and value is field.default and item.type is not USIZE:
                named = literals.scalar(
                    item.type, value, field.default_constant, in_macro=self.in_macro
                )
                return _as_char(owner, field, value, named)
            return _as_char(owner, field, value, self.item(item, value))

        if field.storage == "counted_view":
            return self._bare_view(field, value)
        if length.capacity is None:
            return self._view(owner, field, value) if value else Braces((self.null, "0"))
        elements = [_as_char(owner, field, x, self.item(item, x)) for x in value or ()]
        if not (self.designated or is_all_zero(item)):  # so that the unused room is all alike
            elements += _repeated(self.zero(item), length.capacity.value - len(elements))
        if not elements:
            is_number = isinstance(item.type, (Integer, Float, Bool, Dim))
            elements = ["0" if is_number else self.zero(item)]
        if length.size or length.count_field:
            return Braces(elements)
        return Braces((Braces(elements), str(len(value or ()))))

    def _bare_view(self, field: Field, value: Value) -> Initializer:
        if value:
            item = field.item._replace(foreign=False)
            elements = Braces([self.contents().item(item, element) for element in value])
            return _lent(field.item, self.out_of_line(names.item_type(item), elements, array=True))
        if value is None or not field.optional:
            return self.null
        self.needs_c = True
        return "SHAPEC_NO_ITEMS"

    def _view(self, owner: Compound, field: Field, value: Value) -> Braces:
        inner = self.contents()
        elements: list[Initializer]
        if field.container == "map":
            type = names.entry_type(owner, field)
            elements = [
                Braces((inner.value(STRING, key), inner.item(field.item, element)))
                for key, element in value.items()
            ]
        else:
            type = names.item_type(field.item)
            elements = [inner.item(field.item, element) for element in value]
        return Braces((self.out_of_line(type, Braces(elements), array=True), str(len(value))))

    def _text(self, item: Item, data: bytes) -> Initializer:
        if not names.is_inline_text(item):
            text = _lent(item, self._characters(data, "(const uint8_t *)" * (item.type is BYTES)))
        elif len(data) > literals.LONGEST_STRING:
            text = _byte_by_byte(data, item.type is BYTES)
        else:
            text = literals.string(data)
        return text if item.type is CSTRING else Braces((text, str(len(data))))

    def _characters(self, data: bytes, cast: str) -> Initializer:
        if len(data) <= literals.LONGEST_STRING:
            return cast + literals.string(data)
        contents = _byte_by_byte(data + b"\0", bool(cast))
        return self.out_of_line("uint8_t" if cast else "char", contents, array=True)


def _designated(member: str, initializer: Initializer) -> Initializer:
    return after(f".{member} = ", initializer)


def _is_opaque(field: Field) -> bool:
    """Whether it is all zeros, with no known member to name. Compilers warn of a nested `{0}`."""
    type = field.item.type
    in_place = field.storage in ("single", "fixed_array", "counted_array")
    return in_place and isinstance(type, Struct) and bool(type.extern) and not type.fields


def _lent(item: Item, pointer: Initializer) -> Initializer:
    """A pointer to constant data, for a member that a header may not have made const."""
    cast = "(void *)(uintptr_t)"
    return after(cast, pointer) if item.foreign else pointer


def _as_char(owner: Compound, field: Field, value: Value, written: Initializer) -> Initializer:
    """A byte that only one of the signs can hold, for a member that may be a plain char."""
    if not owner.extern:
        return written
    type = field.item.type
    type = (type.base or type) if isinstance(type, Enum) else type
    if not (isinstance(type, Integer) and type.bits == 8) or 0 <= value < 128:
        return written
    member = f"SHAPEC_IN({names.type_name(owner)}, {names.member(field)})"
    member += "[0]" * bool(field.container)
    return f"SHAPEC_LIKE({member}, {flat(written)})"


class Designated(Initializers):
    """Names each member, for data that people read."""

    designated = True

    def __init__(self) -> None:
        super().__init__(abbreviates=False)

    def contents(self) -> Initializers:
        return self


class Data(Record):
    """A constant that a T_INIT names."""

    name: str
    declaration: str
    value: Initializer


class _Portable(Initializers):
    """For a macro, which must serve within functions and in C++: views point to named data.

    C++ has no designators that would serve, so a comment names each member.
    """

    in_macro = True
    null = "SHAPEC_NULL"

    def __init__(self, stem: str) -> None:
        super().__init__()
        self.stem = stem  # of the names of that data
        self.data: list[Data] = []
        self.macros: list[str] = []  # the T_INIT of other types
        self._uses: dict[str, int] = {}

    def zero(self, item: Item) -> Initializer:
        if isinstance(item.type, Compound) and not item.pointer:
            self.macros.append(names.init_macro(item.type))
        if item.type is BYTES:
            return self.item(item, b"")
        return self.null if (written := zero(item)) == "NULL" else written

    def _member(self, name: str, initializer: Initializer) -> Initializer:
        return after(f"/* {name} */ ", initializer)

    def _text(self, item: Item, data: bytes) -> Initializer:
        if item.type is BYTES and not item.length.capacity and len(data) <= literals.LONGEST_STRING:
            return f"SHAPEC_BYTES_INIT({literals.string(data)})"
        return super()._text(item, data)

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


class Initial(Record):
    """A type's T_INIT."""

    name: str
    members: list[str]  # what its braces hold
    data: list[Data]
    uses: list[str]  # the T_INIT of other types
    in_cpp: str  # the constant that stands for it in C++, which cannot name members


@cache
def initial(type: Compound) -> Initial:
    own, name = names.type_name(type), names.init_macro(type)
    writer = _Portable(names.stem(type))
    members = [flat(member) for member in writer.compound(type, None).parts]
    in_cpp = names.initial(type) if writer.needs_c else ""
    if in_cpp:
        writer.data.append(Data(in_cpp, f"const {own} {in_cpp}", name))
    return Initial(name, members, writer.data, writer.macros, in_cpp)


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


def _repeated(element: Initializer, count: int) -> list[Initializer]:
    found: list[Initializer] = []
    times = _MOST_REPEATS
    while times > 1 and count > 2:
        found += [f"SHAPEC_TIMES_{times}({flat(element)})"] * (count // times)
        times, count = times // 4, count % times
    return found + [element] * count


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
        case Integer() | Float() | Bool() | Pointer():
            return literals.scalar(type, 0)
        case Struct() | Union():
            return "NULL" if item.pointer else names.init_macro(type)
        case Text():
            is_null = type is CSTRING and not names.is_inline_text(item)
            return "NULL" if is_null else Initializers().item(item, b"")
        case Enum():
            if type.is_flags:
                return literals.scalar(type, 0)
            return names.enum_value(type, next(iter(type.members.values())))
        case Dim():
            return literals.scalar(type, UNKNOWN_DIM)
        case Void():
            return ""
        case _:
            assert_never(type)


def _starts_as_zero(field: Field) -> bool:
    is_view = field.container and not field.length.capacity
    return field.default is None and bool(is_view or is_all_zero(field.item))


def is_all_zero(item: Item) -> bool:
    """Whether C's own filling of an array with zeros gives `zero(item)`."""
    match type := item.type:
        case Struct():
            return item.pointer or all(map(_starts_as_zero, type.fields.values()))
        case Union() | Dim():
            return item.pointer
        case Text():
            return type is CSTRING or names.is_inline_text(item)
        case Enum():
            return type.is_flags or next(iter(type.members.values())).value == 0
        case Integer() | Float() | Bool() | Pointer() | Void():
            return True
        case _:
            assert_never(type)
