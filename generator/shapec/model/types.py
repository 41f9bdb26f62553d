"""Types, fields and functions. Each exists once, so they compare with `is`.

These are plain classes because types may refer to each other in cycles, and because a dataclass
costs most of a millisecond of start-up. Nothing changes them after `check`. What is read often is
set in `__init__`, since Python reads an attribute much more slowly if its class has one too.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from shapec.model.record import Record

if TYPE_CHECKING:
    from shapec.faults import Place, Source
    from shapec.model.exprs import Expr, Let, Rule
    from shapec.model.values import Status, Value


class Builtin:
    def __init__(self, name: str) -> None:
        self.name = name


class Integer(Builtin):
    def __init__(self, bits: int, *, signed: bool, name: str = "") -> None:
        super().__init__(name or f"{'i' if signed else 'u'}{bits}")
        self.bits = bits
        self.signed = signed
        self.low: int = -(1 << bits - 1) if signed else 0
        self.high: int = self.low + (1 << bits) - 1


class Dim(Builtin):
    """An extent. `low` and `high` are those of a known one."""

    signed = False
    low = 0
    high = (1 << 63) - 1


class Float(Builtin):
    pass


class Bool(Builtin):
    pass


class Text(Builtin):
    pass


class Pointer(Builtin):
    """An address that is never followed."""


U8, U16, U32, U64 = (Integer(bits, signed=False) for bits in (8, 16, 32, 64))
I8, I16, I32, I64 = (Integer(bits, signed=True) for bits in (8, 16, 32, 64))
F32, F64 = Float("f32"), Float("f64")
USIZE = Integer(64, signed=False, name="usize")  # C has a narrower one on a 32-bit machine
STRING, BYTES = Text("string"), Text("bytes")
CSTRING = Text("cstring")  # a string that ends at a NUL
POINTER = Pointer("pointer")
BOOL = Bool("bool")
DIM = Dim("dim")


class Named:
    """Something that a schema names."""

    doc: str
    c_name: str | None  # of a field or member: stands in for `name`, as the schema gives it
    c_exact: str | None  # of a type, field or member: its whole C identifier
    was: tuple[str, ...]  # of a field or member: former names, which still load

    def __init__(self, name: str, place: Place) -> None:
        self.name = name
        self.place = place
        self.doc = ""
        self.c_name = self.c_exact = None
        self.was = ()


class Definition(Named):
    """Something that a schema's prefix applies to."""

    def __init__(self, name: str, place: Place, schema: Schema) -> None:
        Named.__init__(self, name, place)
        self.schema = schema
        self.extern: str | None = None  # of a struct or enum: the C type that a header declares


class Constant(Definition):
    value: Value  # an int or a float; or a tuple, of ints, of floats or of bytes


class Number(Record):
    """A bound or a length. A bound of an f32 is already rounded to f32.

    `above` and `below` give the nearest value that they allow, so every bound is inclusive.
    """

    value: Value
    constant: Constant | None = None  # where the schema names one
    exclusive: Number | None = None  # the `above` or `below` that this stands for


class Length(Record):
    """What is said of the length of a text, list or map."""

    size: Number | None = None  # exact
    count_field: Field | None = None  # exact and shared; lists only
    min: Number | None = None
    max: Number | None = None
    capacity: Number | None = None  # the room inside the struct; None for a view

    def least(self) -> Number | None:
        return self.count_field.item.min if self.count_field else self.size or self.min

    def most(self) -> Number | None:
        if self.count_field is None:
            return self.size or self.max
        type = self.count_field.item.type
        assert isinstance(type, Integer)
        return self.count_field.item.max or (Number(type.high) if type.bits < 64 else None)


NO_LENGTH = Length()


class Item(Record):
    """One value of a field: the field itself, or an element of its list or map.

    The constraints are those of the field and of its alias together.
    """

    type: Type
    alias: Alias | None = None
    min: Number | None = None
    max: Number | None = None
    one_of: tuple[Value, ...] | None = None  # without repeats
    length: Length = NO_LENGTH  # of text
    pointer: bool = False  # a struct or union with `view: true`; never an element
    foreign: bool = False  # it lies in an extern struct, whose header chose its exact C type

    def has_view(self) -> bool:
        """Whether there is a view within the value itself."""
        type = self.type
        if isinstance(type, Builtin):
            return isinstance(type, Text) and not self.length.capacity
        return isinstance(type, Compound) and type.has_view


# How a field is held. Every dispatch on it ends in `assert_never`.
Storage = Literal[
    "single",  # one item, in place
    "pointer",  # to one struct or union
    "fixed_array",  # exactly `size` items
    "counted_array",  # room for `capacity` items, of which a count field says how many are in use
    "counted_view",  # a bare pointer to as many items as a count field says
    "inline_list",  # room for `capacity` items, beside a count of its own
    "list_view",  # a pointer to items, and their count
    "map",  # a pointer to entries in key order, and their count
]
# Those whose items lie within the struct itself.
IN_PLACE = frozenset(("single", "fixed_array", "counted_array", "inline_list"))


class Field(Named):
    """A struct's field, a union's variant or a function's parameter.

    A parameter is never a map or a pointer, and has no count field. Its list is
    a view, and so is its text unless that is a list's element.
    """

    item: Item  # of type VOID for a void variant
    spelling: str  # its type, as the schema spells it
    container: Literal["list", "map"] | None
    length: Length  # of the container
    storage: Storage
    optional: bool
    null_if_absent: bool  # of an optional field: it is a pointer, and has no `has_` flag
    is_implied: bool  # of an array of `pointer` with no default: if left out, all are NULL
    is_unwritten: bool  # of an array of `pointer` whose length the YAML form has without it
    broadcast: bool  # of a list: one element may be written in its place
    default: Value  # None if there is none
    default_constant: Constant | None  # where the default names one
    counted: tuple[Field, ...]  # of a count field: the lists whose length it is

    def __init__(self, name: str, place: Place) -> None:
        Named.__init__(self, name, place)
        self.spelling = ""
        self.length = NO_LENGTH
        self.storage = "single"
        self.container = self.default = self.default_constant = None
        self.optional = self.null_if_absent = self.broadcast = False
        self.is_implied = self.is_unwritten = False
        self.counted = ()

    @staticmethod
    def holding(item: Item, name: str, place: Place) -> Field:
        """A field of no type's, to treat a lone item as fields are treated."""
        field = Field(name, place)
        field.item = item
        field.choose_storage()
        return field

    def choose_storage(self) -> None:
        """Sets `storage` from the item, the container and its length."""
        length = self.length
        if not self.container:
            self.storage = "pointer" if self.item.pointer else "single"
        elif self.container == "map":
            self.storage = "map"
        elif length.count_field:
            self.storage = "counted_array" if length.capacity else "counted_view"
        elif length.capacity:
            self.storage = "fixed_array" if length.size else "inline_list"
        else:
            self.storage = "list_view"

    def is_written(self) -> bool:
        """Whether a struct's YAML form holds this field."""
        if self.container:
            return not self.is_unwritten
        return not self.counted and self.item.type is not POINTER

    def nulls(self, count: int) -> Value:
        """What a field that `is_implied` holds, where its count field, if any, is `count`."""
        return (0,) * (self.length.size.value if self.length.size else count)

    def is_required(self) -> bool:
        return self.default is None and not (self.optional or self.counted or self.is_implied)


class Member(Named):
    value: int


class Enum(Definition):
    """A choice of one member or, if it `is_flags`, a set of them, each of which is one bit."""

    def __init__(self, name: str, place: Place, schema: Schema) -> None:
        Definition.__init__(self, name, place, schema)
        self.members: dict[str, Member] = {}
        self.base: Integer | None = None  # the integer that holds it, where that is fixed
        self.is_flags = False
        self.union: Union | None = None  # the union whose `kind` this is; its members count from 0

    def all_bits(self) -> int:
        return sum(member.value for member in self.members.values())


class Alias(Definition):
    item: Item  # whose `alias` is this alias
    spelling: str = ""  # its type, as the schema spells it
    default: Value = None


class Compound(Definition):
    """What structs and unions share."""

    def __init__(self, name: str, place: Place, schema: Schema) -> None:
        Definition.__init__(self, name, place, schema)
        self.fields: dict[str, Field] = {}  # a union's variants
        self.invariants: tuple[Rule, ...] = ()
        self.functions: dict[str, Function] = {}  # relations, then functions
        self.valid: tuple[Example, ...] = ()
        self.invalid: tuple[Example, ...] = ()
        self.omit: frozenset[str] = frozenset()  # the groups of functions that its C leaves out
        self.size = 0  # in bytes, on a 64-bit machine
        self.has_view = False  # anywhere within it
        self.depth: int | None = 1  # the most that its YAML form nests; None if it may hold itself


class Struct(Compound):
    readonly: bool = False
    transparent: bool = False
    ignores_unknown_keys: bool = False

    def sole_field(self) -> Field:
        """The field whose YAML form a transparent struct has."""
        return next(field for field in self.fields.values() if not field.counted)


class Union(Compound):
    kind: Enum


class Void(Builtin):
    pass


VOID = Void("void")

Type = Integer | Dim | Float | Bool | Text | Pointer | Void | Enum | Struct | Union

BUILTINS: dict[str, Type] = {
    builtin.name: builtin
    for builtin in (U8, U16, U32, U64, I8, I16, I32, I64, F32, F64, BOOL, DIM, STRING, BYTES)
}
# Built-in types whose names a schema may take for types of its own.
SOFT_BUILTINS: dict[str, Type] = {builtin.name: builtin for builtin in (USIZE, CSTRING, POINTER)}


def is_flags(type: object) -> bool:
    return isinstance(type, Enum) and type.is_flags


class Function(Definition):
    """A function, or a relation, which is one with rules and no result."""

    owner: Struct | Union | None = None
    params: dict[str, Field]
    lets: tuple[Let, ...] = ()
    rules: tuple[Rule, ...] = ()  # a function's `requires`
    returns: Item | None = None
    value: Expr | None = None
    value_source: str = ""  # with the line breaks that it has in the schema
    examples: tuple[CallExample, ...] = ()


class Example(Record):
    place: Place
    yaml: str  # on one line, with aliases written out
    value: Value  # None if it is invalid
    status: Status | None  # what loading it fails with


class CallExample(Record):
    place: Place
    receiver: Value  # None outside a type
    args: dict[str, Value]  # every parameter, None if absent; a value may break its bounds
    gives: Value  # None for a relation, or if it fails
    fails: Status | None


class COptions(Record):
    """What a schema's `c` key says of its output."""

    include: tuple[str, ...] = ()  # each as `#include` takes it, in quotes or angle brackets
    omit: frozenset[str] = frozenset()  # what a type leaves out, unless it says so itself
    inline: bool = True
    export: str = ""  # a macro: its own, or the runtime's where an exported schema imports it
    own_export: str = ""  # as the schema gives it


class Schema:
    """One file."""

    prefix: str
    doc: str = ""
    c: COptions = COptions()
    imports: tuple[Schema, ...] = ()

    def __init__(self, stem: str, source: Source) -> None:
        self.stem = stem
        self.source = source
        self.constants: dict[str, Constant] = {}
        self.types: dict[str, Struct | Union | Enum | Alias] = {}  # each after those that it holds
        self.functions: dict[str, Function] = {}

    def omissions(self) -> list[frozenset[str]]:
        """The `omit` of each struct and union."""
        return [type.omit for type in self.types.values() if isinstance(type, Compound)]

    def with_imports(self) -> list[Schema]:
        """This schema and all that it imports, directly or not."""
        found = [self]
        for schema in found:
            found += [imported for imported in schema.imports if imported not in found]
        return found
