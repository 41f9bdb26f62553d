"""A document's tags, anchors, aliases and merge keys, each checked as the composer meets it."""

from __future__ import annotations

from typing import Any

from shapec.faults import Fault, Source, Status
from shapec.read.events import Event, TextError, place_of
from shapec.read.nodes import TOO_DEEP, Mapping, Node, Scalar, Sequence
from shapec.read.scalars import SCALAR_TAGS, YAML_TAG, is_plain, quote, unsupported_tag

MAX_EXPANSION = 100  # how many times over aliases may expand a document...
FREE_EXPANSION = 1 << 20  # ...unless it stays within this many bytes


class References:
    """A node's weight is a byte for each node in it, and the bytes of its scalars.

    Its height is its levels once merges are done. Both count what its aliases stand for.
    """

    def __init__(
        self, source: Source, stack: list[list[Any]], max_depth: int, keep_tags: bool
    ) -> None:
        self.unweighed: list[str] = []  # the text of each node since the last alias
        self._source = source
        self._stack = stack  # the composer's: the last of each list leads to the newest node
        self._max_depth = max_depth
        self._keep_tags = keep_tags
        self._room = max(FREE_EXPANSION, MAX_EXPANSION * len(source.data))
        self._anchors: dict[str, Node] = {}
        self._extents: dict[Node, tuple[int, int]] = {}

    def admit(self, event: Event) -> None:
        """Checks the newest node, which is a scalar or has just been opened."""
        node, tag = self._stack[-1][-1], event.tag
        if type(node) is Scalar:
            is_known = tag in SCALAR_TAGS or (self._keep_tags and tag.startswith("!"))
        else:
            is_known = tag in (None, "!", YAML_TAG + ("map" if type(node) is Mapping else "seq"))
        if not is_known:
            raise self._fault("INVALID", event, *unsupported_tag(tag))
        self._check_merged(event, node)
        if event.anchor:
            self._anchors[event.anchor] = node

    def add_alias(self, event: Event) -> None:
        node = self._anchors.get(event.anchor)
        if node is None:
            message = f"the alias {quote(event.anchor)} has no anchor before it"
            raise self._fault("SYNTAX", event, message, "text that starts with * needs quotes")
        if any(node is children[-1] for children in self._stack[:-1]):
            message = f"the alias {quote(event.anchor)} lies inside its own anchor"
            raise self._fault("INVALID", event, message)
        self._stack[-1].append(node)
        self._check_merged(event, node)
        weight, height = self._extent(node)
        level = len(self._stack) - 1 - sum(map(self._lift_at, range(len(self._stack))))
        if level + height > self._max_depth:
            raise self._fault("INVALID", event, TOO_DEEP)
        self._room -= weight + len(self.unweighed) + len("".join(self.unweighed).encode())
        self.unweighed.clear()
        if self._room < 0:
            message = f"aliases expand the document more than {MAX_EXPANSION}-fold and past 1 MiB"
            raise self._fault("INVALID", event, message)

    def merge(self, mapping: Mapping) -> None:
        """Leaves a mapping with its own pairs, and then those that its merge keys add."""
        merges: list[Any] = [value for key, value in mapping.pairs if _is_merge_key(key)]
        if not merges:
            return
        self._extent(mapping)  # while it still has the pairs that its own keys override
        mapping.pairs = [pair for pair in mapping.pairs if not _is_merge_key(pair[0])]
        mapping.origins = [mapping] * len(mapping.pairs)
        taken = {key.text for key, _ in mapping.pairs if type(key) is Scalar}
        for value in merges:
            others: list[Any] = value.items if type(value) is Sequence else [value]
            for other in others:
                for index, pair in enumerate(other.pairs):
                    if type(pair[0]) is not Scalar or pair[0].text not in taken:
                        mapping.pairs.append(pair)
                        mapping.origins.append(other.origin(index))
                taken.update(key.text for key, _ in other.pairs if type(key) is Scalar)

    def _check_merged(self, event: Event, node: Node) -> None:
        depth = len(self._stack) - 1
        if self._lift_at(depth):  # a list that has just been opened has no items yet
            merged = getattr(node, "items", []) if type(node) is Sequence else [node]
        else:
            merged = [node] if self._lift_at(depth - 1) == 2 else []
        if any(type(one) is not Mapping for one in merged):
            message = '"<<" takes a mapping or a list of mappings'
            raise self._fault("WRONG_KIND", event, message, "as an ordinary key it needs quotes")

    def _lift_at(self, depth: int) -> int:
        """The `_lift` of the newest node at that depth."""
        children = self._stack[depth]
        if depth > 0 and len(children) % 2 == 0 and type(self._stack[depth - 1][-1]) is Mapping:
            return _lift(children[-2], children[-1])
        return 0

    def _extent(self, node: Node) -> tuple[int, int]:
        """Its weight and its height."""
        if isinstance(node, Scalar):
            return 1 + len(node.text.encode()), 0
        if node not in self._extents:
            if isinstance(node, Sequence):
                parts = [(item, 0) for item in node.items]
            else:
                parts = [x for key, v in node.pairs for x in ((key, 0), (v, _lift(key, v)))]
            weight = height = 1
            for part, lift in parts:
                its_weight, its_height = self._extent(part)
                weight, height = weight + its_weight, max(height, 1 + its_height - lift)
            self._extents[node] = weight, height
        return self._extents[node]

    def _fault(self, status: Status, event: Event, message: str, hint: str = "") -> TextError:
        return TextError(status, Fault(place_of(self._source, event), message, hint))


def _is_merge_key(key: Node) -> bool:
    return type(key) is Scalar and key.text == "<<" and is_plain(key.style, key.tag)


def _lift(key: Node, value: Node) -> int:
    """The levels that a value rises by as it is merged: 1 for a mapping, and 2 for a list."""
    return 0 if not _is_merge_key(key) else 2 if type(value) is Sequence else 1
