"""libyaml's refusals, reworded to name the likely cause and its fix."""

from __future__ import annotations

import re
from contextlib import suppress

from yaml import MappingEndEvent, MarkedYAMLError, ScalarEvent, SequenceEndEvent, YAMLError
from yaml.reader import ReaderError
from yaml.scanner import ScannerError

from shapec.faults import Fault, Place, Source
from shapec.read.events import Event, events_of, place_of
from shapec.read.sources import encoding_of, lines_of, place_after, text_of

_NOT = 'in a rule, write "not"; put other text in quotes'
_QUOTE_IT = "put the whole text in quotes, or below >-"
_QUOTE_IN_FLOW = "inside [ ] or { }, put quotes around text that holds any of , : [ ] { } \" '"

_SLIPS = (
    (r"^(<{7}|={7}|>{7})", "a merge conflict's marker", "resolve the conflict"),
    (r"^(```)", "a Markdown fence is no part of YAML", "remove the lines of ```"),
    (r"^\s*(//|/\*)", "a comment starts with # in YAML", ""),
    (r"(?:^ *-?|:)(\xa0)", "a no-break space (U+00A0) is not a space to YAML", "type a plain one"),
    (r"^\s*(?:-|\w+:) +(!)[^! ]", "YAML reads ! as the start of a tag", _NOT),
)


def explain(source: Source, error: YAMLError) -> Fault:
    if isinstance(error, ReaderError):
        return _unreadable(source, error)
    assert isinstance(error, MarkedYAMLError)
    return _Refusal(source, error).fault()


def text_within_nesting_limit(source: Source, error: YAMLError) -> str:
    """If libyaml may have stopped at its own limit on nesting, the text before that."""
    if isinstance(error, ScannerError) and error.problem_mark:
        text, at = text_of(source.data), error.problem_mark.index
        if text[at : at + 1] in ("[", "{"):
            return text[: at - 1]
    return ""


def _unreadable(source: Source, error: ReaderError) -> Fault:
    place = place_after(source, text_of(source.data[: error.position]))
    if "control characters" not in error.reason:
        encoding = "UTF-16" if encoding_of(source.data) == "utf-16" else "UTF-8"
        return Fault(place, f"the text is not valid {encoding}", "save the file as UTF-8")
    if error.character == 0:
        return Fault(place, "a NUL byte is not allowed in YAML", "save the file as UTF-8")
    return Fault(
        place,
        f"the control character U+{error.character:04X} is not allowed in YAML",
        f"remove it, or write \\u{error.character:04X} inside double quotes",
    )


def _last_event(source: Source) -> Event:
    next_event = events_of(source.data)
    last = None
    with suppress(YAMLError):
        while event := next_event():
            last = event
    return last


class _Refusal:
    def __init__(self, source: Source, error: MarkedYAMLError) -> None:
        self.source = source
        self.problem = error.problem or ""
        self.context = error.context or ""
        at = error.problem_mark
        assert at is not None
        opened_at = error.context_mark or at
        self.place = Place(source, at.line + 1, at.column + 1)
        self.opening = Place(source, opened_at.line + 1, opened_at.column + 1)
        self.last = _last_event(source)

    def rest(self, place: Place) -> str:
        """The line from `place` on."""
        lines = lines_of(self.source)
        return lines[place.line - 1][place.column - 1 :] if place.line <= len(lines) else ""

    def fault(self) -> Fault:
        return (
            self.foreign_line()
            or self.stray_character()
            or self.quoting()
            or self.colon()
            or self.bracket()
            or self.block()
            or Fault(self.place, f"{self.problem} {self.context}".strip())
        )

    def foreign_line(self) -> Fault | None:
        """A slip on the line of the refusal, or on that of the text which led up to it."""
        starts = [self.opening.line, self.place.line]
        if type(self.last) is ScalarEvent and not self.last.style:
            starts.insert(0, place_of(self.source, self.last).line)
        for number in starts:
            line = self.rest(Place(self.source, number, 1))
            for pattern, message, hint in _SLIPS:
                if match := re.search(pattern, line):
                    place = Place(self.source, number, match.start(1) + 1, len(match[1]))
                    return Fault(self.place, message, hint, self.note(place))
        return None

    def note(self, place: Place) -> tuple[tuple[Place, str], ...]:
        return () if place.line == self.place.line else ((place, "it is here"),)

    def stray_character(self) -> Fault | None:
        char = self.rest(self.place)[:1]
        cannot_start = "cannot start any token" in self.problem
        if "tab character" in self.problem or (cannot_start and char == "\t"):
            return Fault(self.place, "YAML does not allow a tab here", "indent with spaces")
        if cannot_start and char in ">|":  # which only happens inside brackets
            return Fault(self.place, "expected a comma or a closing bracket", _QUOTE_IN_FLOW)
        if cannot_start:
            return Fault(self.place, f"unquoted text cannot start with {char}", _QUOTE_IT)
        meaning = {"!": "a tag", "&": "an anchor", "*": "an alias", ">": "a block", "|": "a block"}
        opener = self.rest(self.opening)[:1]
        if opener in meaning and any(
            word in self.context for word in ("tag", "anchor", "alias", "block scalar", "a node")
        ):
            message = f"YAML reads {opener} as the start of {meaning[opener]}"
            hint = _NOT if opener == "!" else _QUOTE_IT
            return Fault(self.place, message, hint)
        return None

    def quoting(self) -> Fault | None:
        if "quoted scalar" not in self.context:
            return None
        if "unexpected" in self.problem:
            notes = ((self.opening, "it opens here"),)
            return Fault(self.place, "a quote is never closed", notes=notes)
        if "invalid Unicode" in self.problem:
            hint = "write the character itself, or \\U and eight digits, not a surrogate pair"
            return Fault(self.place, "this escape is no Unicode character", hint)
        hint = "write \\\\ for a backslash, or use single quotes"
        return Fault(self.place, "unknown escape inside double quotes", hint)

    def colon(self) -> Fault | None:
        if "could not find expected ':'" in self.problem:
            notes = ((self.opening, 'write "key: value", or indent it further if it goes on'),)
            return Fault(self.place, 'a key has no ": " after it', notes=notes)
        if "mapping values are not allowed" not in self.problem:
            return None
        if self.last.start_mark.line + 1 < self.place.line and type(self.last) is ScalarEvent:
            message = 'this line goes on from the text above it, which cannot hold ": "'
            hint = 'check the indentation, and that the key above has its ": "'
            return Fault(self.place, message, hint)
        return Fault(self.place, 'unquoted text cannot hold ": "', _QUOTE_IT)

    def bracket(self) -> Fault | None:
        if "flow" not in self.context:
            return None
        if "flow node" in self.context:
            return Fault(self.place, "a value is missing inside [ ] or { }", "check the commas")
        opener, closer = "[]" if "sequence" in self.context else "{}"
        if self.opening.line != self.place.line:
            notes = ((self.opening, f"the {opener} is here"),)
            return Fault(self.place, f"expected a comma, or {closer} to close {opener}", "", notes)
        return Fault(self.place, f"expected a comma or {closer}", _QUOTE_IN_FLOW)

    def block(self) -> Fault | None:
        if "not allowed in this context" in self.problem:
            char = self.rest(self.place)[:1]
            hint = "start a new line, or put the text in quotes"
            return Fault(self.place, f'"{char} " cannot follow a key on its line', hint)
        if "did not find expected" not in self.problem:
            return None
        last = self.last
        if last.end_mark.line + 1 == self.place.line and last.end_mark.column:
            is_written = last.end_mark.column > last.start_mark.column  # a block's end is not
            if type(last) in (SequenceEndEvent, MappingEndEvent) and is_written:
                opener = "[" if type(last) is SequenceEndEvent else "{"
                message = f"text that starts with {opener} ends at its closing bracket"
                return Fault(self.place, message, _QUOTE_IT)
            if type(last) is ScalarEvent and last.style in ("'", '"'):
                message = "text that starts with a quote ends at the closing quote"
                return Fault(self.place, message, "put the whole text in other quotes, or below >-")
        if "block" in self.context or "document start" in self.problem:
            hint = "line it up with the other keys or items of its level"
            return Fault(self.place, "this does not fit the indentation above it", hint)
        return None
