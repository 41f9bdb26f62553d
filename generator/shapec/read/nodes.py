"""A YAML document as a tree. An alias is the very node that its anchor names."""

from __future__ import annotations

from shapec.faults import Place

MAX_DEPTH = 64  # mappings and lists around a value, in its YAML form
TOO_DEEP = f"mappings and lists nest more than {MAX_DEPTH} deep"


class Scalar(Place):
    """Text as it was typed: what it means is for the reader of the node to say."""

    __slots__ = ("style", "tag", "text")

    text: str
    style: str  # "" if plain, else one of ' " | >
    tag: str | None  # in full, such as "tag:yaml.org,2002:binary"

    @classmethod
    def at(cls, place: Place, text: str, style: str = "") -> Scalar:
        """One that was not read from the file, though it stands at that place."""
        made = cls(place.source, place.line, place.column, place.width)
        made.text, made.style, made.tag = text, style, None
        return made


class Sequence(Place):
    __slots__ = ("flow", "items")

    items: list[Node]
    flow: bool


class DeepBytes(Sequence):
    """A JSON list one level past the limit. Bytes are no level, though they may be written so."""

    __slots__ = ()


class Mapping(Place):
    __slots__ = ("flow", "origins", "pairs")

    # The mapping's own pairs as typed, repeats included; then, from each `<<` in turn, the pairs
    # whose key is not there yet.
    pairs: list[tuple[Node, Node]]
    origins: list[Mapping]  # unset unless it has merges: the one that each pair was typed in
    flow: bool

    def origin(self, index: int) -> Mapping:
        return self.origins[index] if hasattr(self, "origins") else self


Node = Scalar | Sequence | Mapping
