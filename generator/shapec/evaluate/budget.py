"""Bounds the evaluator's work, so that no schema can hang it or exhaust its memory.

A step is one operation or one element. What an evaluation may spend grows with its data, so that
large honest values pass.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from shapec.evaluate.failure import TooMuchWork
from shapec.model.values import Value

FREE_STEPS = 1_000  # for each evaluation
STEPS_PER_PART = 200  # of its data
STEPS_PER_PAIR = 20  # of those parts, outside a schema: a rule may well compare all pairs
SPARE_STEPS = 3_000_000  # for each evaluation outside a schema, or for all those within one
_INSTALMENT = 10_000

_shared_spare: list[int] = []  # what is left, while there is a `shared_budget`


@contextmanager
def shared_budget(spare: int = SPARE_STEPS) -> Iterator[None]:
    """Has the evaluations within it share their spare steps, so that many cannot add up."""
    _shared_spare.append(spare)
    try:
        yield
    finally:
        _shared_spare.pop()


class Budget:
    """The steps of one evaluation."""

    __slots__ = ("_data", "_granted", "left")

    def __init__(self, data: Value) -> None:
        self.left = FREE_STEPS
        self._granted = FREE_STEPS
        self._data = data

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            self.renew()

    def renew(self) -> None:
        if self._granted == FREE_STEPS:  # few evaluations get here, so the data is counted late
            parts = _parts(self._data, {})
            self._grant(STEPS_PER_PART * parts)
            if not _shared_spare:
                self._grant(SPARE_STEPS + STEPS_PER_PAIR * parts * parts)
        while self.left < 0 and _shared_spare and _shared_spare[-1] > 0:
            _shared_spare[-1] -= _INSTALMENT
            self._grant(_INSTALMENT)
        if self.left < 0:
            raise TooMuchWork("this takes too many steps for shapec to work out")

    def _grant(self, steps: int) -> None:
        self.left += steps
        self._granted += steps


def _parts(value: Value, seen: dict[int, None]) -> int:
    """A part that is shared, as defaults are, counts once."""
    if not isinstance(value, (tuple, dict)) or id(value) in seen:
        return 1
    seen[id(value)] = None
    return 1 + sum(_parts(p, seen) for p in (value.values() if isinstance(value, dict) else value))
