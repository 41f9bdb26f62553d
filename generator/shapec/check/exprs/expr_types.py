"""Questions about the types of expressions, and their names in messages."""

from __future__ import annotations

from collections.abc import Iterable

from shapec.exhaustive import assert_never
from shapec.model import exprs as e
from shapec.model.exprs import Expr, ExprType, ListOf, MapOf, TupleOf
from shapec.model.types import (
    BOOL,
    BYTES,
    I64,
    U64,
    Bool,
    Dim,
    Enum,
    Float,
    Integer,
    Pointer,
    Struct,
    Text,
    Union,
    Void,
)


def is_integer(type: ExprType) -> bool:
    return isinstance(type, (Integer, Dim))


def is_number(type: ExprType) -> bool:
    return isinstance(type, (Integer, Dim, Float))


def is_signed(type: ExprType) -> bool:
    return isinstance(type, Integer) and type.signed


def is_single(type: ExprType) -> bool:
    """Whether a list can have elements of this type."""
    return not isinstance(type, (ListOf, MapOf, TupleOf))


def element_of(type: ExprType) -> ExprType:
    """A list's element type, or any other type itself."""
    return type.element if isinstance(type, ListOf) else type


def widened(types: Iterable[ExprType]) -> Integer:
    """The type of an integer that is computed from these."""
    return I64 if any(map(is_signed, types)) else U64


def comparable(a: ExprType, b: ExprType) -> bool:
    """Whether values of these types can stand side by side, with no conversion."""
    if isinstance(a, ListOf) and isinstance(b, ListOf):
        return comparable(a.element, b.element)
    if isinstance(a, MapOf) and isinstance(b, MapOf):
        return a.element is b.element
    if is_integer(a):
        return is_integer(b)
    return type(a) is type(b) if isinstance(a, (Float, Text)) else a is b


def describe(type: ExprType) -> str:
    if isinstance(type, ListOf):
        return f"a list of {_plural(type.element)}"
    if isinstance(type, MapOf):
        return f"a map of {type.element.name}"
    if isinstance(type, TupleOf):
        return f"a tuple of {len(type.parts)}"
    if isinstance(type, (Integer, Dim, Float)):
        return "a float" if isinstance(type, Float) else "an integer"
    if isinstance(type, Text):
        return "bytes" if type is BYTES else "a string"
    if isinstance(type, Pointer):
        return "a pointer"
    if isinstance(type, Enum) and type.is_flags:
        return f"flags {type.name}"
    if isinstance(type, Enum):
        return f"the kind of {type.union.name}" if type.union else f"enum {type.name}"
    if isinstance(type, (Struct, Union)):
        return f"{'struct' if isinstance(type, Struct) else 'union'} {type.name}"
    if isinstance(type, (Bool, Void)):
        return "a bool" if type is BOOL else "void"
    assert_never(type)


def _plural(type: ExprType) -> str:
    if isinstance(type, (ListOf, MapOf, TupleOf)):
        return "tuples"
    if is_number(type):
        return "floats" if isinstance(type, Float) else "integers"
    return "bools" if type is BOOL else "strings" if type.name == "string" else type.name


def is_constant(expr: Expr) -> bool:
    """Whether it is arithmetic on literals and constants."""
    seen: set[e.Let] = set()  # lets that use each other twice would double the walk at each step
    pending = [expr]
    while pending:
        match pending.pop():
            case e.Const():
                pass
            case e.Name(target=e.Let() as let):
                pending += [] if let in seen else [let.value]
                seen.add(let)
            case e.Unary(operand=part) | e.Reduce(items=part):
                pending.append(part)
            case e.Binary(left=left, right=right) | e.Index(base=left, key=right):
                pending += [left, right]
            case e.Items(elements=parts):
                pending += parts
            case _:
                return False
    return True
