"""The base of immutable records.

A module that defines one needs `from __future__ import annotations`. Without that, a class's body
has no `__annotations__` in Python 3.14.
"""

from collections import namedtuple
from typing import TYPE_CHECKING

__all__ = ["Record"]

# A record is a named tuple, which is far cheaper to define than a dataclass. mypy compares tuples
# part by part, which for a recursive union of them takes exponential time, so it is shown an
# ordinary class.
if TYPE_CHECKING:
    from typing_extensions import Self, dataclass_transform

    @dataclass_transform(frozen_default=True)
    class Record:
        def _replace(self, **changes: object) -> Self: ...

else:

    class _RecordType(type):
        """As typing.NamedTuple, which would compile each annotation at every start."""

        def __new__(cls, name: str, _bases: tuple[type, ...], body: dict[str, object]) -> type:
            fields = body["__annotations__"]
            defaults = [body.pop(field) for field in fields if field in body]
            record = namedtuple(name, fields, defaults=defaults, module=body["__module__"])  # noqa: PYI024
            for key, value in body.items():
                setattr(record, key, value)
            return record

    Record = type.__new__(_RecordType, "Record", (), {})
