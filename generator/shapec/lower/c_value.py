"""The view of a value as the definition of a constant."""

from __future__ import annotations

from shapec.faults import InputError
from shapec.lower import clashes, names
from shapec.lower.initializers import Designated
from shapec.lower.wrap import Initializer
from shapec.model.record import Record
from shapec.model.types import Struct, Union
from shapec.model.values import Value
from shapec.read.scalars import quote


class Embedded(Record):
    type: str
    name: str
    value: Initializer


def lower_constant(type: Struct | Union, symbol: str, value: Value) -> Embedded:
    """Raises InputError if `symbol` cannot name it, and FaultError if its type has no C."""
    if not (symbol.isascii() and symbol.isidentifier()):
        raise InputError(f"the name {quote(symbol)} is not a C identifier")
    schemas = type.schema.with_imports()
    clashes.refuse(schemas)
    if clashes.is_taken(symbol, schemas):
        raise InputError(f"the name {quote(symbol)} is taken, by C or by the generated code")
    return Embedded(names.type_name(type), symbol, Designated().value(type, value))
