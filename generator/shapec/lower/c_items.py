"""The view of an item: for each kind of type, how C holds, reads, compares and hashes one.

A *path* is a C expression for a member or an element, such as `v->shape` or `v->items[i]`.
"""

# ruff: noqa: ARG002 - not every kind needs every argument

from __future__ import annotations

from functools import cache
from typing import Literal

from shapec.exhaustive import assert_never
from shapec.lower import literals, names, storage, traversal
from shapec.lower.expectations import holds_extern
from shapec.lower.initializers import zero
from shapec.lower.wrap import flat
from shapec.model.record import Record
from shapec.model.sizes import Sizes
from shapec.model.types import (
    BYTES,
    CSTRING,
    Alias,
    Bool,
    Builtin,
    Compound,
    Dim,
    Enum,
    Float,
    Integer,
    Item,
    Length,
    Number,
    Pointer,
    Struct,
    Text,
    Type,
    Union,
    Void,
)

# What templates tell apart.
Form = Literal[
    "void", "scalar", "text_view", "inline_text", "cstring", "inline_cstring", "compound", "pointer"
]


class Test(Record):
    """One comparison of two values, as C spells it each way round."""

    same: str
    differs: str
    step: str = "test"  # see c_walks.py


def equality(a: str, b: str) -> Test:
    return Test(f"{a} == {b}", f"{a} != {b}")


def predicate(call: str) -> Test:
    return Test(call, f"!{call}")


class CItem:
    """What holds unless a kind says otherwise: it is assigned, and compared with `==`."""

    form: Form = "scalar"
    is_bytewise = False  # a list of them has no padding or NaN, so it can be treated as bytes
    has_view = False  # a copy needs an arena
    is_unnamed = False  # its member's type is written out, for want of a name
    is_number = False  # an integer or enum, of which a header may have chosen another kind
    is_address = False  # a bare pointer

    def __init__(self, item: Item) -> None:
        self._item = item
        self._is_wide = isinstance(item.type, Builtin | Enum) and Sizes().of_item(item)[0] > 4
        self.is_foreign = item.foreign
        self.value_type = names.value_type(item)  # into and out of calls
        self.stored_type = names.item_type(item)  # as an element
        self.param = storage.value_param(item, "value")
        self.descriptor = names.descriptor(item.type)

    @property
    def initial(self) -> str:
        """The initializer that T_INIT gives it."""
        return flat(zero(self._item._replace(foreign=False)))

    @property
    def empty(self) -> str:
        """The same as an expression; not for a struct."""
        return self.initial

    def read(self, path: str) -> str:
        """As `value_type`."""
        return storage.scalar(self._item, path) if self.is_foreign else path

    def compare(self, a: str, b: str, depth: str) -> Test:
        return equality(a, b)

    def hashed(self, path: str, depth: str) -> str:
        """What shapec_mix_ takes for it; not for text."""
        return f"shapec_fold_({self._bits(path)})" if self._is_wide else self._bits(path)

    def _bits(self, path: str) -> str:
        """An unsigned integer that is the same for equal values."""
        return f"(uint64_t){self.read(path)}" if self.is_foreign else path


class _Void(CItem):
    form = "void"


class _Bool(CItem):
    is_bytewise = True


class _Unsigned(CItem):
    is_bytewise = is_number = True


class _Address(CItem):
    is_bytewise = is_address = True

    def _bits(self, path: str) -> str:
        return f"(uintptr_t){path}"


class _Signed(CItem):
    is_bytewise = is_number = True

    def _bits(self, path: str) -> str:
        return f"(uint64_t){self.read(path)}"


class _Enum(CItem):
    is_bytewise = is_number = True

    @property
    def empty(self) -> str:
        assert isinstance(self._item.type, Enum)
        return f"({self.value_type}){self.initial}" if self._item.type.extern else self.initial

    def _bits(self, path: str) -> str:
        """An enum may be signed in C++ and not in C, and both must give one hash."""
        assert isinstance(self._item.type, Enum)
        if self._item.type.base:
            return f"(uint64_t){path}"
        return f"{'(uint64_t)' * self.is_foreign}(uint32_t){path}"


class _Float(CItem):
    def compare(self, a: str, b: str, depth: str) -> Test:
        return equality(self._bits(a), self._bits(b))

    def _bits(self, path: str) -> str:
        return f"shapec_{self._item.type.name}_bits_({path})"


class _Text(CItem):
    @property
    def empty(self) -> str:
        return 'SHAPEC_BYTES("")' if self._item.type is BYTES else 'SHAPEC_STR("")'

    def span(self, path: str) -> storage.Span:
        return storage.text_span(self._item, path)


class _TextView(_Text):
    form = "text_view"
    has_view = True

    def compare(self, a: str, b: str, depth: str) -> Test:
        return predicate(f"{self.value_type}_equal({a}, {b})")


class _InlineText(_Text):
    form: Form = "inline_text"

    def __init__(self, item: Item) -> None:
        super().__init__(item)
        assert item.length.capacity
        self.unit = "uint8_t" if item.type is BYTES else "char"
        self.capacity = literals.length(item.length.capacity)
        self.is_unnamed = names.is_unnamed_text(item)

    def read(self, path: str) -> str:
        text = self.span(path)
        return f"{self.value_type}_view_({text.items}, {text.length})"

    def compare(self, a: str, b: str, depth: str) -> Test:
        x, y = self.span(a), self.span(b)
        return predicate(f"shapec_text_equal_({x.items}, {x.length}, {y.items}, {y.length})")


class _CString(_Text):
    form = "cstring"
    has_view = is_address = True
    empty = "NULL"

    def read(self, path: str) -> str:
        return self.span(path).items

    def compare(self, a: str, b: str, depth: str) -> Test:
        return predicate(f"shapec_same_cstring_({a}, {b})")


class _InlineCString(_InlineText):
    form: Form = "inline_cstring"
    empty = '""'

    def read(self, path: str) -> str:
        return f"shapec_cstring_in_({path}, {self.capacity} + 1)"


class _Compound(CItem):
    form: Form = "compound"

    def __init__(self, item: Item) -> None:
        super().__init__(item)
        assert isinstance(item.type, Compound)
        self.has_view = item.type.has_view
        self.is_large = traversal.is_large(item.type)
        self.holds_extern = holds_extern(item.type)
        self._omits_hash = "hash" in item.type.omit
        self.init = names.method(item.type, "init")

    def address(self, path: str) -> str:
        return storage.address(self._item, path)

    def _walk(self, verb: str, arguments: str, depth: str) -> str:
        name = names.method(self._item.type, verb)
        return f"{name}_({arguments}, {depth})" if depth else f"{name}({arguments})"

    def compare(self, a: str, b: str, depth: str) -> Test:
        return predicate(self._walk("equal", f"{self.address(a)}, {self.address(b)}", depth))

    def hashed(self, path: str, depth: str) -> str:
        if self._omits_hash:
            return f"shapec_hash_of_(&{self.descriptor}, {self.address(path)})"
        return self._walk("hash", self.address(path), depth)


class _Pointer(_Compound):
    form = "pointer"
    is_address = True

    def compare(self, a: str, b: str, depth: str) -> Test:
        return predicate(f"({a} && {b} ? {super().compare(a, b, depth).same} : {a} == {b})")


def c_item(item: Item) -> CItem:
    return _view(item.type, item.alias, item.length.capacity, item.pointer, item.foreign)


@cache  # items that differ only in their bounds share a view
def _view(
    type: Type, alias: Alias | None, capacity: Number | None, pointer: bool, foreign: bool
) -> CItem:
    item = Item(type, alias, length=Length(capacity=capacity), pointer=pointer, foreign=foreign)
    match type:
        case Integer() | Dim():
            is_unsigned = isinstance(type, Integer) and not type.signed
            return _Unsigned(item) if is_unsigned else _Signed(item)
        case Bool():
            return _Bool(item)
        case Pointer():
            return _Address(item)
        case Enum():
            return _Enum(item)
        case Float():
            return _Float(item)
        case Text():
            if type is CSTRING:
                return _InlineCString(item) if capacity else _CString(item)
            return _InlineText(item) if capacity else _TextView(item)
        case Struct() | Union():
            return _Pointer(item) if pointer else _Compound(item)
        case Void():
            return _Void(item)
        case _:
            assert_never(type)
