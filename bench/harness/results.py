"""What a benchmark finds."""

from __future__ import annotations

import statistics
from typing import Literal, NamedTuple

Unit = Literal["seconds", "bytes", "count"]


class Comparison(NamedTuple):
    """Samples of shapec and a peer, taken in turn. Less is better."""

    work: str
    peer: str
    ours: list[float]
    theirs: list[float]
    target: float | None = None  # the least ratio that meets it
    compiler: str = ""
    unit: Unit = "seconds"

    def quartiles(self) -> tuple[float, float, float]:
        """Of the peer's figure over shapec's. Taken pair by pair, so that drift cancels out."""
        ratios = [theirs / ours for ours, theirs in zip(self.ours, self.theirs, strict=True)]
        if len(ratios) == 1:
            return ratios[0], ratios[0], ratios[0]
        low, middle, high = statistics.quantiles(ratios, n=4, method="inclusive")
        return low, middle, high

    @property
    def ratio(self) -> float:
        return self.quartiles()[1]

    @property
    def misses(self) -> bool:
        return self.target is not None and self.ratio < self.target


class Figure(NamedTuple):
    """A measure that has no peer. Those of one `work` make a row of a table."""

    work: str
    column: str
    value: float
    unit: Unit = "seconds"


Result = Comparison | Figure
