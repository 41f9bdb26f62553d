"""What the names in one file stand for, and the faults that a run has found."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeVar

from shapec.faults import Fault, Place
from shapec.model.types import (
    Alias,
    Constant,
    Definition,
    Enum,
    Function,
    Number,
    Schema,
    Struct,
    Union,
)
from shapec.suggest import is_spent

T = TypeVar("T", bound=Definition)
NamedType = Struct | Union | Enum | Alias
Section = Literal["constants", "types", "functions"]

EXPRESSION_FILE = "shapec-expression"  # the name under which Python parses each expression


class Reported(Exception):  # noqa: N818
    """Gives up on a thing whose fault is on record, or that uses such a thing."""


class Unsolved(Exception):  # noqa: N818
    """A constant's expression names another, which must be worked out first."""

    def __init__(self, constant: Constant) -> None:
        self.constant = constant


class Faults:
    """The faults of a run, and the things that they have spoiled.

    `with faults:` is where giving up ends: it swallows `Reported`.
    """

    def __init__(self) -> None:
        # By place and message, since a YAML alias has one node checked many times.
        self.found: dict[tuple[str, int, int, str], Fault] = {}
        # Things that lack some attribute because of a fault. A use of one reports nothing.
        self.broken: set[object] = set()
        # Types and functions that can be named, but that lack a rule or bound and so are not run.
        self.unsound: set[object] = set()
        # Rises with each fault and each giving up, so a step can tell whether it went cleanly.
        self.setbacks = 0

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> bool:
        if kind is Reported:
            self.setbacks += 1
        return kind is Reported

    def add(
        self, place: Place, message: str, hint: str = "", notes: tuple[tuple[Place, str], ...] = ()
    ) -> Reported:
        """Records a fault. Raise the result to give up on the thing at hand."""
        self.setbacks += 1
        key = (place.source.path, place.line, place.column, message)
        self.found.setdefault(key, Fault(place, message, hint, notes))
        return Reported()

    def give_up(self, thing: object) -> None:
        """Leaves `thing` broken, where `Reported` has been caught."""
        self.setbacks += 1
        self.broken.add(thing)

    def need(self, thing: object) -> None:
        """Gives up, in silence, if `thing` is broken."""
        if thing in self.broken:
            raise Reported


class Scope:
    """The names that one file can use: its own, else those of its direct imports.

    A name is bare or `stem.name`. A look-up gives None if there is no such name. It raises
    `Reported` if the name is ambiguous, or stands for something broken.
    """

    def __init__(self, schema: Schema, faults: Faults) -> None:
        self.schema = schema
        self.faults = faults
        self.unsolved: set[Constant] = set()
        self.numbers: dict[object, Number] = {}  # those read so far, by type and spelling

    def constant(self, name: str, place: Place) -> Constant | None:
        return self._find(lambda schema: schema.constants, name, place)

    def type(self, name: str, place: Place) -> NamedType | None:
        return self._find(lambda schema: schema.types, name, place)

    def function(self, name: str, place: Place) -> Function | None:
        """A function that belongs to no type."""
        return self._find(lambda schema: schema.functions, name, place)

    def is_stem(self, name: str) -> bool:
        return any(schema.stem == name for schema in self._schemas())

    def names(self, section: Section, *, qualified: bool = False) -> list[str]:
        """The names in reach, for suggestions; none once a run has had its share of those."""
        if is_spent():
            return []
        return [
            f"{schema.stem}.{name}" if qualified else name
            for schema in self._schemas()
            for name in getattr(schema, section)
        ]

    def unknown(self, place: Place, message: str, hint: str = "") -> Reported:
        """Reports a name that was not found, unless a fault may have hidden it."""
        return Reported() if self.lacks_names() else self.faults.add(place, message, hint)

    def lacks_names(self) -> bool:
        """Whether this file or an import could not be read, or lost a section or an import."""
        return not self.faults.broken.isdisjoint(self._schemas())

    def import_hint(self, section: Section, name: str) -> str:
        """Advice for a name that only an import's import has, or else ""."""
        seen = self._schemas()
        for schema in seen:
            if name in getattr(schema, section):
                return f"add {schema.stem}.yaml to this file's imports"
            seen += [further for further in schema.imports if further not in seen]
        return ""

    def _schemas(self) -> list[Schema]:
        return [self.schema, *self.schema.imports]

    def _find(self, table: Callable[[Schema], dict[str, T]], name: str, place: Place) -> T | None:
        found = table(self.schema).get(name) or self._find_imported(table, name, place)
        if found in self.faults.broken:
            raise Unsolved(found) if found in self.unsolved else Reported
        return found

    def _find_imported(
        self, table: Callable[[Schema], dict[str, T]], name: str, place: Place
    ) -> T | None:
        found = [table(schema)[name] for schema in self.schema.imports if name in table(schema)]
        if len(found) > 1:
            hint = "write " + " or ".join(f"{one.schema.stem}.{name}" for one in found)
            notes = tuple((one.place, "defined here") for one in found)
            message = f'"{name}" is defined in more than one import'
            raise self.faults.add(place, message, hint, notes)
        if found:
            return found[0]
        stem, _, bare = name.rpartition(".")
        return next((table(s).get(bare) for s in self._schemas() if s.stem == stem), None)
