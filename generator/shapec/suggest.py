"""The name that a misspelt one was most likely meant to be."""

from __future__ import annotations

from collections.abc import Iterable

_MAX_LENGTH = 64


def nearest(name: str, names: Iterable[str]) -> str | None:
    """The first of the closest names, if it is close enough to be worth suggesting."""
    if len(name) > _MAX_LENGTH:
        return None
    best, limit = None, max(1, len(name) // 3)
    typed = name.lower()
    for candidate in names:
        if abs(len(candidate) - len(name)) <= limit:
            distance = _distance(typed, candidate.lower(), limit)
            if distance <= limit:
                best, limit = candidate, distance - 1
    return best


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A fault's hint, or nothing."""
    best = nearest(name, names)
    return "" if best is None else f'did you mean "{best}"?'


def _distance(a: str, b: str, limit: int) -> int:
    """Edits from `a` to `b`, a swap of neighbours being one; or any number past `limit`."""
    older: list[int] = []
    above = list(range(len(b) + 1))
    for i, x in enumerate(a):
        row = [i + 1]
        for j, y in enumerate(b):
            cost = min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1)
            if i and j and x == b[j - 1] and y == a[i - 1]:
                cost = min(cost, older[j - 1] + 1)
            row.append(cost)
        if min(row) > limit:
            return limit + 1
        older, above = above, row
    return above[-1]
