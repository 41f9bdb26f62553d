"""A schema that is yet to be written: what each importer builds."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import Literal

from shapec.faults import InputError
from shapec.model.types import BUILTINS
from shapec.read.scalars import quote
from shapec.suggest import did_you_mean

# A value in its YAML form. Every float is an f32.
Data = bool | int | float | str | bytes | list["Data"] | dict[str, "Data"]


class Part:
    """A field, a variant or an enum's member."""

    def __init__(self, name: str, type: str | Definition = "", *, is_list: bool = False) -> None:
        self.name = name
        self.type = type
        self.is_list = is_list
        self.keys: dict[str, Data] = {}  # all but `type` and `doc`
        self.doc = ""
        self.remarks: list[str] = []  # comments, on what could not be carried over
        self.is_left_out = False  # so that only its remarks are written

    def leave_out(self, remark: str) -> None:
        self.is_left_out = True
        self.remarks.append(remark)

    def leave_out_default(self, default: str, reason: str) -> None:
        """The attribute may still be left out, so its field becomes optional."""
        self.keys.pop("default", None)
        self.keys["optional"] = True
        self.remarks.append(f"The default, {default}, is left out: {reason}.")


class Definition:
    """A struct, an enum or a union."""

    def __init__(
        self, name: str, section: Literal["fields", "values", "variants"], parts: list[Part]
    ) -> None:
        self.name = name
        self.section = section
        self.parts = parts
        self.keys: dict[str, Data] = {}  # all but `doc` and the section
        self.doc = ""
        self.remarks: list[str] = []

    def listed(self) -> list[Part]:
        return [part for part in self.parts if not part.is_left_out]

    def rename(self, name: str) -> None:
        if not self.remarks and self.section == "fields" and "extern" not in self.keys:
            self.remarks.append(f"The operator {quote(self.name)}, which cannot name a type here.")
        self.name = name


class Draft:
    """A schema. `heading` tells its reader what is left to do."""

    def __init__(self, doc: str, heading: str) -> None:
        self.doc = doc
        self.heading = heading
        self.imports: list[str] = []
        self.includes: list[str] = []
        self.definitions: list[Definition] = []
        self.outside_names: Collection[str] = ()  # the identifiers of the included headers
        self._taken = {"list", "map", "void", *BUILTINS}

    def reserve(self, names: Iterable[str]) -> None:
        self._taken.update(names)

    def free_name(self, wanted: str) -> str:
        name = numbered(wanted, self._taken)
        self._taken.add(name)
        return name


def of_operators(doc: str, operators: Iterable[Definition], imports: dict[str, set[str]]) -> Draft:
    """The enums that the operators use, a struct for each operator, and their union.

    `imports` has the type names of each file that a field may take its type from.
    """
    structs = sorted(operators, key=lambda struct: struct.name)
    types = dict.fromkeys(part.type for struct in structs for part in struct.parts)
    enums = [used for used in types if isinstance(used, Definition)]
    union = Definition("op", "variants", [Part(struct.name, struct) for struct in structs])
    union.doc = "An operator, with its attributes."

    heading = (
        "It holds the operators' attributes, and nothing of their inputs, outputs or behaviour."
    )
    draft = Draft(doc, heading)
    draft.imports = [file for file, names in imports.items() if names & types.keys()]
    draft.reserve({"op"}.union(*imports.values()))
    # Operators whose names need no change come first, so that they keep them.
    for definition in sorted(structs, key=lambda s: _word(s.name) != s.name) + enums:
        name = draft.free_name(_word(definition.name))
        if name != definition.name:
            definition.rename(name)
    draft.definitions = [*sorted(enums, key=lambda enum: enum.name), *structs, union]
    return draft


def numbered(name: str, taken: Collection[object]) -> str:
    """`name`, or else the first of `name_2`, `name_3`, ... that is not taken."""
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name}_{number}"
    return found


def _word(name: str) -> str:
    word = re.sub(r"\W", "_", name, flags=re.ASCII)
    return word if word.isidentifier() else f"op_{word}"


def select(names: Collection[str], wanted: list[str] | None, where: str) -> set[str]:
    """The operators that `--ops` asks for."""
    unknown = [name for name in dict.fromkeys(wanted or ()) if name not in names]
    if unknown:
        hints = [(quote(name), did_you_mean(name, sorted(names))) for name in unknown]
        parts = [f"{name} ({hint})" if hint else name for name, hint in hints]
        raise InputError(f"{where} has no operator {', nor '.join(parts)}")
    return set(wanted or names)


def first_sentence(description: str) -> str:
    """Of Markdown, on one line."""
    paragraph = re.split(r"\n\s*\n|<br\s*/?>|```|\n\s*[*-] ", description.strip(), maxsplit=1)[0]
    text = " ".join(paragraph.split())
    # Code, brackets and abbreviations are matched too, so that a stop inside them is passed over.
    passed_over = r"`[^`]*`|\([^()]*\)|\[[^\[\]]*\]|\.\.+|\b(?:(?:\w\.){2,}|(?:vs|al|cf|resp)\.)"
    for found in re.finditer(rf"{passed_over}|([.!?](?= )|(?<=\d)\.(?=[A-Z][a-z]))", text):
        if found[1] and " " in text[: found.end()]:  # one word, such as "Boolean.", says too little
            return text[: found.end()]
    return text.removesuffix(":")


def sentences(*texts: str) -> str:
    """Joins those that are not empty, with a stop after each but the last."""
    *first, last = [text for text in texts if text] or [""]
    return " ".join([*(t if t[-1] in ".!?" else f"{t}." for t in first), last])
