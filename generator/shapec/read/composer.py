"""Builds nodes from libyaml's events, within the limits on depth and on aliases.

PyYAML's own composer recurses in C and knows no limit, so a deep document would crash it.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from yaml import (
    AliasEvent,
    DocumentEndEvent,
    MappingEndEvent,
    MappingStartEvent,
    MarkedYAMLError,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
    StreamEndEvent,
    YAMLError,
)
from yaml._yaml import CParser

from shapec.faults import Fault, FaultError, Place, Source, Status
from shapec.read.nodes import MAX_DEPTH, Mapping, Node, Scalar, Sequence
from shapec.read.sources import TO_END_OF_LINE, place_after, text_of

MAX_EXPANSION = 100  # how many times over aliases may expand a document...
FREE_EXPANSION = 1 << 20  # ...unless it stays within this many bytes

_BREAK_ESCAPES = {"\x85": "\\N", "\u2028": "\\L", "\u2029": "\\P"}


class TextError(FaultError):
    """A fault of the YAML text, whatever value it was meant to hold."""

    def __init__(self, status: Status, fault: Fault) -> None:
        super().__init__(fault)
        self.status = status


def compose(source: Source, headroom: int = 0) -> Node | None:
    """The source's one document, or None if it has none.

    `headroom` is the number of levels that may lie around a value, and do not count as its depth.
    """
    _refuse_unicode_breaks(source)
    max_depth = MAX_DEPTH + headroom
    try:
        return _Composer(source, max_depth).run(source.data)
    except YAMLError as error:
        if isinstance(error, MarkedYAMLError) and "nesting" in str(error.problem):
            # Newer libyamls look ahead into a limit of their own. Ours lies before it.
            assert error.problem_mark
            head = text_of(source.data)[: error.problem_mark.index - 1]
            with suppress(YAMLError):
                _Composer(source, max_depth).run(head.encode())
        from shapec.read.syntax import explain

        raise TextError("SYNTAX", explain(source, error)) from None


def _refuse_unicode_breaks(source: Source) -> None:
    if source.data.isascii():
        return
    text = text_of(source.data)
    found = [at for char in _BREAK_ESCAPES if (at := text.find(char)) >= 0]
    if found:
        char = text[min(found)]
        fault = Fault(
            place_after(source, text[: min(found)]),
            f"a raw U+{ord(char):04X} would be read as a line break",
            f"write {_BREAK_ESCAPES[char]} inside double quotes",
        )
        raise TextError("SYNTAX", fault)


class _Anchor:
    """A named node. Its `size` is a byte for each node within it, and the bytes of its scalars."""

    __slots__ = ("height", "is_open", "node", "size")

    def __init__(self, node: Node, size: int, height: int, *, is_open: bool) -> None:
        self.node = node
        self.size = size
        self.height = height
        self.is_open = is_open


class _Composer:
    def __init__(self, source: Source, max_depth: int) -> None:
        self.source = source
        self.max_depth = max_depth
        self.anchors: dict[str, _Anchor] = {}
        self.room = max(FREE_EXPANSION, MAX_EXPANSION * len(source.data)) - len(source.data)
        # These two are kept up only inside an anchored collection, so that others pay nothing.
        self.size = 0
        self.deepest = 0
        self.open: list[tuple[_Anchor, int, int]] = []  # with `size` and `deepest` at its start

    def run(self, data: bytes) -> Node | None:
        source = self.source
        next_event: Any = CParser(data).get_event
        next_event()
        if type(next_event()) is StreamEndEvent:
            return None

        new = object.__new__  # a call of __init__ for each node would add a fifth to the time
        open_anchors = self.open
        outer: list[list[Any]] = []
        children: list[Any] = []  # of the innermost open collection; a mapping's are unpaired
        merges = False
        while True:
            event = next_event()
            kind = type(event)
            node: Any
            if kind is ScalarEvent:
                node = new(Scalar)
                start, end = event.start_mark, event.end_mark
                line, column = start.line, start.column
                node.source = source
                node.line = line + 1
                node.column = column + 1
                node.width = end.column - column if end.line == line else TO_END_OF_LINE
                node.text = text = event.value
                node.style = event.style
                node.tag = event.tag
                children.append(node)
                if text == "<<":
                    merges = True
                if open_anchors or event.anchor:
                    self.count_scalar(node, event.anchor)
            elif kind is MappingStartEvent or kind is SequenceStartEvent:
                node = new(Mapping if kind is MappingStartEvent else Sequence)
                start = event.start_mark
                node.source = source
                node.line = start.line + 1
                node.column = start.column + 1
                node.width = 1
                node.flow = event.flow_style
                children.append(node)
                outer.append(children)
                children = []
                if len(outer) > self.max_depth:
                    raise _too_deep(node)
                if open_anchors or event.anchor:
                    self.count_collection(node, event.anchor, len(outer))
            elif kind is MappingEndEvent or kind is SequenceEndEvent:
                held, children = children, outer.pop()
                node = children[-1]
                if kind is SequenceEndEvent:
                    node.items = held
                else:
                    alternating = iter(held)
                    pairs = list(zip(alternating, alternating))  # noqa: B905
                    node.pairs = _merged(pairs) if merges else pairs
                if open_anchors and open_anchors[-1][0].node is node:
                    self.close_anchor(len(outer))
            elif kind is AliasEvent:
                children.append(self.follow(event, len(outer)))
            else:
                assert kind is DocumentEndEvent
                self.refuse_second_document(next_event())
                root: Node = children[0]
                return root

    def count_scalar(self, node: Scalar, name: str | None) -> None:
        size = len(node.text.encode()) + 1
        self.size += size
        if name:
            self.anchors[name] = _Anchor(node, size, 0, is_open=False)

    def count_collection(self, node: Node, name: str | None, depth: int) -> None:
        if name:
            self.anchors[name] = anchor = _Anchor(node, 0, 0, is_open=True)
            self.open.append((anchor, self.size, self.deepest))
            self.deepest = 0
        self.size += 1
        self.deepest = max(self.deepest, depth)

    def close_anchor(self, depth: int) -> None:
        anchor, size, deepest = self.open.pop()
        anchor.size = self.size - size
        anchor.height = self.deepest - depth
        anchor.is_open = False
        self.deepest = max(self.deepest, deepest)

    def follow(self, alias: Any, depth: int) -> Node:
        name = alias.anchor
        anchor = self.anchors.get(name)
        if anchor is None:
            hint = "put the anchor before it, or quote text that starts with *"
            raise TextError("SYNTAX", Fault(self.place(alias), f"no anchor &{name}", hint))
        if anchor.is_open:
            message = f"the alias *{name} lies inside its own anchor"
            raise TextError("INVALID", Fault(self.place(alias), message))
        if depth + anchor.height > self.max_depth:
            raise _too_deep(self.place(alias))
        self.room -= anchor.size
        if self.room < 0:
            message = f"aliases expand the document more than {MAX_EXPANSION}-fold and past 1 MiB"
            raise TextError("INVALID", Fault(self.place(alias), message))
        self.size += anchor.size
        self.deepest = max(self.deepest, depth + anchor.height)
        return anchor.node

    def refuse_second_document(self, event: Any) -> None:
        if type(event) is not StreamEndEvent:
            hint = "a file holds one; remove this line, or split the file"
            raise TextError("INVALID", Fault(self.place(event), "a second document", hint))

    def place(self, event: Any) -> Place:
        start, end = event.start_mark, event.end_mark
        width = end.column - start.column if end.line == start.line else TO_END_OF_LINE
        return Place(self.source, start.line + 1, start.column + 1, width)


def _too_deep(place: Place) -> TextError:
    message = f"mappings and lists are nested more than {MAX_DEPTH} deep"
    return TextError("INVALID", Fault(place, message))


def is_merge_key(key: Node) -> bool:
    return type(key) is Scalar and key.text == "<<" and not key.style and key.tag is None


def _merged(pairs: list[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
    """A mapping's own pairs, and then those that its merge keys add."""
    own = [pair for pair in pairs if not is_merge_key(pair[0])]
    if len(own) == len(pairs):
        return pairs
    taken = {key.text for key, _ in own if type(key) is Scalar}
    for key, value in pairs:
        if not is_merge_key(key):
            continue
        for other in value.items if type(value) is Sequence else [value]:
            if type(other) is not Mapping:
                hint = 'write "<<" in quotes if it is an ordinary key'
                message = "<< takes a mapping or a list of mappings"
                raise TextError("WRONG_KIND", Fault(other, message, hint))
            own += [p for p in other.pairs if type(p[0]) is not Scalar or p[0].text not in taken]
            taken.update(name.text for name, _ in other.pairs if type(name) is Scalar)
    return own
