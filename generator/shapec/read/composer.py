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
from shapec.read.events import TextError, events_of, place_of
from shapec.read.nodes import MAX_DEPTH, TOO_DEEP, Mapping, Node, Scalar, Sequence
from shapec.read.references import References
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

    children: list[Any] = []  # of the innermost open collection; a mapping's are not yet paired
    stack = [children]  # and before them, those of each collection around it
    references = References(source, stack, max_depth, keep_tags)
    unweighed = references.unweighed
    has_merges = False
    new = object.__new__  # spares a call of __init__ for each node
    node: Any
    while True:
        event = next_event()
        kind = type(event)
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
            unweighed.append(text)
            if text == "<<":
                has_merges = True
            if tag or event.anchor or has_merges:
                references.admit(event)
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            node = new(Mapping if kind is MappingStartEvent else Sequence)
            start = event.start_mark
            node.source = source
            node.line = start.line + 1
            node.column = start.column + 1
            node.width = 1
            node.flow = event.flow_style
            children.append(node)
            unweighed.append("")
            if event.tag or event.anchor or has_merges:
                references.admit(event)
            if len(stack) > max_depth:
                raise TextError("INVALID", Fault(node, TOO_DEEP))
            stack.append(children := [])
        elif kind is MappingEndEvent:
            alternating = iter(stack.pop())
            children = stack[-1]
            children[-1].pairs = list(zip(alternating, alternating))  # noqa: B905 (it doubles the cost)
            if has_merges:
                references.merge(children[-1])
        elif kind is SequenceEndEvent:
            items = stack.pop()
            children = stack[-1]
            children[-1].items = items
        elif kind is AliasEvent:
            references.add_alias(event)
        else:
            break

    if type(event := next_event()) is not StreamEndEvent:
        fault = Fault(place_of(source, event), "a second document starts here", "a file holds one")
        raise TextError("INVALID", fault)
    root: Node = children[0]
    return root
