"""One change, and the ways in which it can break what was made for the old schema."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from shapec.lower import names
from shapec.model.types import Enum, Function, Named, Struct, Union
from shapec.read.scalars import double_quoted

# The marks that are printed.
SOURCE = 1  # C that compiled may not, since a name, a type or a signature is different
LAYOUT = 2  # the bytes of a value, or of what it points to, may not mean the same
YAML = 4  # a text that loaded may be refused, or give another value
BEHAVIOUR = 8  # a function, a relation, a constant or T_INIT may give something else

# What a change to a type means for its users. These are not printed, but lead to marks.
STRICTER = 16  # a value that was valid may not be
RETYPED = 32  # whole values may compare otherwise, or a constructor may convert otherwise
INITIAL = 64  # T_INIT is different

# And what a change to a function or relation means for a rule that calls it.
RESULT = 128  # it may give anything else
LOOSER = 256  # a relation that was false may be true
UNGUARDED = 512  # a relation that was false may fail

REFUSES = YAML | STRICTER
STARTS_OTHERWISE = BEHAVIOUR | INITIAL

_LABELS = {SOURCE: "C source", LAYOUT: "binary layout", YAML: "stored YAML", BEHAVIOUR: "behaviour"}

Pair = tuple[Struct | Union | Enum | Function, Struct | Union | Enum | Function]  # old and new
N = TypeVar("N", bound=Named)


class Link(NamedTuple):
    """A dependence on a type or function: if `pair` has any flag of `when`, add `gives`."""

    pair: Pair
    when: int
    gives: int


class Change(NamedTuple):
    subject: str
    text: str
    breaks: int = 0
    links: tuple[Link, ...] = ()
    only_if_broken: bool = False  # nothing changed here, but for what `links` bring

    def is_break(self) -> bool:
        return any(self.breaks & flag for flag in _LABELS)

    def recast(self, flags: Callable[[int], int]) -> Change:
        """The same change where its flags mean others, as a field's do in a parameter."""
        links = tuple(link._replace(gives=flags(link.gives)) for link in self.links)
        return self._replace(breaks=flags(self.breaks), links=links)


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


def answers_to(new: Named, name: str) -> bool:
    """Whether `name` in a file means this field, variant or member."""
    return name == new.name or name in new.was


def paired(
    old: Mapping[str, N], new: Mapping[str, N], is_renamed: Callable[[N, N], bool] | None = None
) -> Iterator[tuple[N | None, N | None]]:
    """Those that are gone, and then each new one with what it was."""
    former = {name: old[name] for name in new if name in old}
    gone = {name: named for name, named in old.items() if name not in new}
    for name, named in new.items():
        for was in named.was:
            if name not in former and was in gone:
                former[name] = gone.pop(was)
    if gone and is_renamed:
        by_position = dict(enumerate(old.values()))
        by_word = {names.word(named): named for named in gone.values()}
        for position, (name, named) in enumerate(new.items()):
            guess = by_word.get(names.word(named)) or by_position.get(position)
            if name not in former and guess and guess.name in gone and is_renamed(guess, named):
                former[name] = gone.pop(guess.name)
    for named in gone.values():
        yield named, None
    for name, named in new.items():
        yield former.get(name), named


def naming(
    subject: str, old: Named, new: Named, *, is_respelt: bool, is_in_yaml: bool = True
) -> Iterator[Change]:
    """A change of the names of a field, variant or member. `is_respelt` is of its C identifier."""
    in_c = SOURCE * (is_respelt or names.word(old) != names.word(new))
    if old.name != new.name:
        is_lost = is_in_yaml and not answers_to(new, old.name)
        yield Change(subject, f"renamed from {shown(old.name)}", in_c | YAML * is_lost)
    elif old.c_name != new.c_name:
        yield Change(subject, transition("c_name", old.c_name, new.c_name), in_c)
    if old.c_exact != new.c_exact:
        yield Change(subject, transition("c_exact", old.c_exact, new.c_exact), SOURCE * is_respelt)
    for name in old.was:
        if not answers_to(new, name):
            yield Change(subject, f"former name {shown(name)} removed", YAML * is_in_yaml)
    for name in new.was:
        if not answers_to(old, name):
            yield Change(subject, f"former name {shown(name)} added")
