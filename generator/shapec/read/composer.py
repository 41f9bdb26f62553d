"""Builds nodes from libyaml's events.

PyYAML's own composer recurses in C and knows no limit, so a deep document would crash it.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from yaml import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
    StreamEndEvent,
    YAMLError,
)

from shapec.faults import Fault, Place, Source
from shapec.read.events import TOO_DEEP, TextError, events_of, place_of
from shapec.read.nodes import MAX_DEPTH, Mapping, Node, Scalar, Sequence
from shapec.read.scalars import is_plain
from shapec.read.sources import TO_END_OF_LINE, lines_of, place_after, text_of

_MAX_DIRECTIVES = 100


def compose(source: Source, headroom: int = 0, *, keep_tags: bool = False) -> Node | None:
    """The source's one document, or None if it has none. Raises TextError.

    `headroom` is the number of levels that may lie around a value, and do not count as its depth.
    `keep_tags` leaves a scalar such as `!x` to the caller, who may know better what was meant.
    """
    _refuse_unicode_breaks(source)
    _refuse_many_directives(source)
    max_depth = MAX_DEPTH + headroom
    try:
        return _build(source, source.data, max_depth, keep_tags)
    except YAMLError as error:
        from shapec.read.syntax import explain, text_within_nesting_limit

        # Newer libyamls look ahead into a limit of their own. The place of ours lies before it.
        if text := text_within_nesting_limit(source, error):
            with suppress(YAMLError):
                _build(source, text.encode(), max_depth, keep_tags)
        raise TextError("SYNTAX", explain(source, error)) from None


def _refuse_unicode_breaks(source: Source) -> None:
    if source.data.isascii():
        return
    text = text_of(source.data)
    found = [at for char in "\x85\u2028\u2029" if (at := text.find(char)) >= 0]
    if found:
        code = f"{ord(text[min(found)]):04X}"
        message = f"a raw U+{code} is read as a line break"
        place = place_after(source, text[: min(found)])
        raise TextError("SYNTAX", Fault(place, message, f"write \\u{code} in double quotes"))


def _refuse_many_directives(source: Source) -> None:
    """libyaml compares each with all before it."""
    if source.data.count(b"%") <= _MAX_DIRECTIVES:
        return
    numbers = [i for i, line in enumerate(lines_of(source), 1) if line.startswith("%TAG")]
    if len(numbers) > _MAX_DIRECTIVES:
        message = f"more than {_MAX_DIRECTIVES} lines are %TAG directives"
        raise TextError("INVALID", Fault(Place(source, numbers[_MAX_DIRECTIVES], 1), message))


def _build(source: Source, data: bytes, max_depth: int, keep_tags: bool) -> Node | None:
    next_event = events_of(data)
    next_event()
    if type(next_event()) is StreamEndEvent:
        return None

    new = object.__new__  # spares a call of __init__ for each node
    anchors: dict[str, Node] = {}
    outer: list[list[Any]] = []
    children: list[Any] = []  # of the innermost open collection; a mapping's are not yet paired
    has_references = False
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
            node.tag = tag = event.tag
            children.append(node)
            if not (tag or event.anchor or text == "<<"):
                continue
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
            if not (event.tag or event.anchor or len(outer) > max_depth):
                continue
        elif kind is MappingEndEvent:
            alternating = iter(children)
            pairs = list(zip(alternating, alternating))  # noqa: B905 (a keyword doubles its cost)
            children = outer.pop()
            children[-1].pairs = pairs
            if has_references:
                _merge(children[-1])
            continue
        elif kind is SequenceEndEvent:
            items, children = children, outer.pop()
            children[-1].items = items
            continue
        elif kind is not AliasEvent:
            break

        if not has_references:
            from shapec.read.references import check_references

            check_references(source, data, max_depth, keep_tags=keep_tags)
            has_references = True
        if len(outer) > max_depth:
            raise TextError("INVALID", Fault(node, TOO_DEEP))
        if kind is AliasEvent:
            children.append(anchors[event.anchor])
        elif event.anchor:
            anchors[event.anchor] = node

    if type(event := next_event()) is not StreamEndEvent:
        place = place_of(source, event)
        raise TextError(
            "INVALID", Fault(place, "a second document starts here", "a file holds one")
        )
    root: Node = children[0]
    return root


def _is_merge_key(key: Node) -> bool:
    return type(key) is Scalar and key.text == "<<" and is_plain(key.style, key.tag)


def _merge(mapping: Mapping) -> None:
    """Leaves a mapping with its own pairs, and then those that its merge keys add."""
    merges: list[Any] = [value for key, value in mapping.pairs if _is_merge_key(key)]
    if not merges:
        return
    mapping.pairs = [pair for pair in mapping.pairs if not _is_merge_key(pair[0])]
    mapping.origins = [id(mapping)] * len(mapping.pairs)
    taken = {key.text for key, _ in mapping.pairs if type(key) is Scalar}
    for value in merges:
        others: list[Any] = value.items if type(value) is Sequence else [value]
        for other in others:
            for index, pair in enumerate(other.pairs):
                if type(pair[0]) is not Scalar or pair[0].text not in taken:
                    mapping.pairs.append(pair)
                    mapping.origins.append(other.origin(index))
            taken.update(key.text for key, _ in other.pairs if type(key) is Scalar)
