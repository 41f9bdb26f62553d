"""The name that a misspelt one was most likely meant to be."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_MAX_LENGTH = 64

_rations: list[int] = []  # the names that may still be tried, while suggestions are `rationed`


@contextmanager
def rationed(names: int = 50_000) -> Iterator[None]:
    """Keeps thousands of faults from each being compared with thousands of names."""
    _rations.append(names)
    try:
        yield
    finally:
        _rations.pop()


def is_spent() -> bool:
    return bool(_rations) and _rations[-1] <= 0


def nearest(name: str, names: Iterable[str]) -> str | None:
    """The first of the closest names, if it is close enough to be worth suggesting."""
    typed = _folded(name)
    if not 0 < len(typed) <= _MAX_LENGTH or is_spent():
        return None
    best, limit = None, max(1, len(typed) // 3)
    for candidate in names:
        if _rations:
            _rations[-1] -= 1
        known = _folded(candidate)
        if abs(len(known) - len(typed)) <= limit:
            distance = _distance(typed, known, limit)
            if distance <= limit:
                best, limit = candidate, distance - 1
    return best


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A fault's hint, or nothing."""
    best = nearest(name, names)
    return "" if best is None else f'did you mean "{best}"?'


def _folded(name: str) -> bytes:
    return name.encode(errors="replace").lower()  # bytes, so that the C runtime suggests the same


def _distance(a: bytes, b: bytes, limit: int) -> int:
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
