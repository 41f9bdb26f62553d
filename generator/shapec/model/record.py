"""The base of immutable records that refer to one another."""

from typing import TYPE_CHECKING, NamedTuple

__all__ = ["Record"]

# A NamedTuple is far cheaper to define than a dataclass. But mypy compares tuples part by part,
# which for a recursive union of them takes exponential time, so it is shown an ordinary class.
if TYPE_CHECKING:
    from typing_extensions import Self, dataclass_transform

    @dataclass_transform(frozen_default=True)
    class Record:
        def _replace(self, **changes: object) -> Self: ...

else:
    Record = NamedTuple
