"""Checks a document's aliases, merge keys and tags, in a pass that plain documents are spared."""

from __future__ import annotations

from contextlib import suppress

from yaml import (
    AliasEvent,
    CollectionEndEvent,
    CollectionStartEvent,
    DocumentEndEvent,
    MappingStartEvent,
    ScalarEvent,
    YAMLError,
)

from shapec.faults import Fault, Source, Status
from shapec.read.events import TOO_DEEP, Event, TextError, events_of, place_of
from shapec.read.scalars import SCALAR_TAGS, YAML_TAG, is_plain, quote, unsupported_tag

MAX_EXPANSION = 100  # how many times over aliases may expand a document...
FREE_EXPANSION = 1 << 20  # ...unless it stays within this many bytes


def check_references(source: Source, data: bytes, max_depth: int, *, keep_tags: bool) -> None:
    """Raises TextError for the first fault. At one that the composer will find, it just stops."""
    checker = _Checker(source, max_depth, keep_tags)
    next_event = events_of(data)
    with suppress(YAMLError):
        while len(checker.open) <= max_depth + 1:
            event = next_event()
            if isinstance(event, ScalarEvent):
                checker.scalar(event)
            elif isinstance(event, CollectionStartEvent):
                checker.start(event)
            elif isinstance(event, CollectionEndEvent):
                checker.end()
            elif isinstance(event, AliasEvent):
                checker.alias(event)
            elif isinstance(event, DocumentEndEvent):
                return


class _Outline:
    """What the limits and merge keys need to know of a node, with its aliases expanded."""

    weight = 0  # a byte for each node, and the bytes of its scalars
    height = 0  # levels, once its merges are done
    is_open = False
    is_mapping = False
    is_merge_key = False
    can_merge = False  # a mapping, or a list of nothing else

    # While it is open:
    level = 0
    lift = 0  # levels that it rises by, as the value of a merge key
    at_value = False
    at_merge = False


class _Checker:
    def __init__(self, source: Source, max_depth: int, keep_tags: bool) -> None:
        self.source = source
        self.max_depth = max_depth
        self.keep_tags = keep_tags
        self.max_weight = max(FREE_EXPANSION, MAX_EXPANSION * len(source.data))
        self.weight = 0
        self.anchors: dict[str, _Outline] = {}
        self.open = [_Outline()]  # the document, then each collection around the next event

    def scalar(self, event: Event) -> None:
        tag = event.tag
        if tag not in SCALAR_TAGS and not (self.keep_tags and tag.startswith("!")):
            raise self.fault("INVALID", event, *unsupported_tag(tag))
        node = _Outline()
        node.weight = 1 + len(event.value.encode())
        node.is_merge_key = event.value == "<<" and is_plain(event.style, tag)
        self.weight += node.weight
        self.admit(event, node)
        if event.anchor:
            self.anchors[event.anchor] = node
        self.attach(node, 0)

    def start(self, event: Event) -> None:
        node = _Outline()
        node.is_mapping = isinstance(event, MappingStartEvent)
        if event.tag not in (None, "!", YAML_TAG + ("map" if node.is_mapping else "seq")):
            raise self.fault("INVALID", event, *unsupported_tag(event.tag))
        node.weight = node.height = 1
        node.is_open = node.can_merge = True
        node.lift = self.admit(event, node)
        node.level = self.open[-1].level + 1 - node.lift
        self.weight += 1
        if event.anchor:
            self.anchors[event.anchor] = node
        self.open.append(node)

    def end(self) -> None:
        node = self.open.pop()
        node.is_open = False
        self.attach(node, node.lift)

    def alias(self, event: Event) -> None:
        node = self.anchors.get(event.anchor)
        if node is None:
            message = f"the alias {quote(event.anchor)} has no anchor before it"
            raise self.fault("SYNTAX", event, message, "text that starts with * needs quotes")
        if node.is_open:
            message = f"the alias {quote(event.anchor)} lies inside its own anchor"
            raise self.fault("INVALID", event, message)
        lift = self.admit(event, node)
        if self.open[-1].level + node.height - lift > self.max_depth:
            raise self.fault("INVALID", event, TOO_DEEP)
        self.weight += node.weight
        if self.weight > self.max_weight:
            message = f"aliases expand the document more than {MAX_EXPANSION}-fold and past 1 MiB"
            raise self.fault("INVALID", event, message)
        self.attach(node, lift)

    def admit(self, event: Event, node: _Outline) -> int:
        """Refuses a node that cannot be merged where one must be. Gives how far it rises."""
        parent = self.open[-1]
        in_merged_list = parent.lift and not parent.is_mapping
        if (parent.at_merge and not node.can_merge) or (in_merged_list and not node.is_mapping):
            message = '"<<" takes a mapping or a list of mappings'
            raise self.fault("WRONG_KIND", event, message, "as an ordinary key it needs quotes")
        return 0 if not parent.at_merge else 1 if node.is_mapping else 2

    def attach(self, node: _Outline, lift: int) -> None:
        parent = self.open[-1]
        parent.weight += node.weight
        parent.height = max(parent.height, 1 + node.height - lift)
        if parent.is_mapping:
            parent.at_value = not parent.at_value
            parent.at_merge = parent.at_value and node.is_merge_key
        elif not node.is_mapping:
            parent.can_merge = False

    def fault(self, status: Status, event: Event, message: str, hint: str = "") -> TextError:
        return TextError(status, Fault(place_of(self.source, event), message, hint))
