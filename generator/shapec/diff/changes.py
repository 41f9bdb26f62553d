"""One change, and the ways in which it can break what was made for the old schema."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from shapec.lower import names
from shapec.model.types import Compound, Enum, Function, Named
from shapec.read.scalars import double_quoted

SOURCE = 1  # C that compiled may not, since a name, a type or a signature is different
LAYOUT = 2  # the bytes of a value, or of what it points to, may not mean the same
YAML = 4  # a text that loaded may be refused, or give another value

_LABELS = {SOURCE: "C source", LAYOUT: "binary layout", YAML: "stored YAML"}

Pair = tuple[Compound | Enum | Function, Compound | Enum | Function]  # old and new
N = TypeVar("N", bound=Named)


class Change(NamedTuple):
    subject: str
    text: str
    breaks: int = 0
    via: Pair | None = None  # a held type or a called function, whose breaks carry through...
    carries: int = 0  # ...if they are among these
    only_if_broken: bool = False  # nothing changed here, but for what `via` brings


def format_change(change: Change) -> str:
    broken = [label for flag, label in _LABELS.items() if change.breaks & flag]
    mark = f"breaks {', '.join(broken)}" if broken else "compatible"
    return f"{change.subject}: {change.text} [{mark}]"


def shown(name: str) -> str:
    return name if name.isidentifier() else double_quoted(name)


def transition(what: str, old: str | None, new: str | None) -> str:
    if old is None or new is None:
        return f"{what} {new} added" if old is None else f"{what} {old} removed"
    return f"{what} changed from {old} to {new}"


def paired(
    old: Mapping[str, N], new: Mapping[str, N], is_renamed: Callable[[N, N], bool] | None = None
) -> Iterator[tuple[N | None, N | None]]:
    """Those that are gone, and then each new one with what it was."""
    gone = [named for name, named in old.items() if name not in new]
    former = {}
    if gone and is_renamed:
        by_position = dict(enumerate(old.values()))
        by_word = {names.word(named): named for named in gone}
        unclaimed = set(gone)
        for position, (name, named) in enumerate(new.items()):
            was = by_word.get(names.word(named)) or by_position.get(position)
            if name not in old and was in unclaimed and is_renamed(was, named):
                former[name] = was
                unclaimed.remove(was)
        gone = [named for named in gone if named in unclaimed]
    for named in gone:
        yield named, None
    for name, named in new.items():
        yield old.get(name) or former.get(name), named


def naming(subject: str, old: Named, new: Named, *, is_in_yaml: bool = True) -> Iterator[Change]:
    """A change of the name of a field, a variant or a member, or of its `c_name`."""
    if old.name == new.name and old.c_name == new.c_name:
        return
    breaks = SOURCE * (names.word(old) != names.word(new))
    if old.name != new.name:
        yield Change(subject, f"renamed from {shown(old.name)}", breaks | YAML * is_in_yaml)
    else:
        yield Change(subject, transition("c_name", old.c_name, new.c_name), breaks)
