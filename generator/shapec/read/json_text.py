"""JSON text to the nodes that YAML gives, with the verdict and the words of `T_from_json`.

The `json` module knows no positions, and takes repeated keys and lone surrogates.
"""

from __future__ import annotations

import codecs
import json
import re

from shapec.faults import Fault, Place, Source, Status
from shapec.read.events import TextError
from shapec.read.nodes import MAX_DEPTH, TOO_DEEP, DeepBytes, Mapping, Node, Scalar, Sequence

_SPACE = re.compile(r"[ \t]*(?P<breaks>[ \t\r\n]*[\r\n])?[ \t]*")
_HEX = "[0-9a-fA-F]"
_STRING_BODY = re.compile(
    r'(?:[^"\\\0-\x1f\udc80-\udcff]+|\\["\\/bfnrt]'
    rf"|\\u(?![dD][89a-fA-F]){_HEX}{{4}}|\\u[dD][89abAB]{_HEX}{{2}}\\u[dD][c-fC-F]{_HEX}{{2}})*"
)
_BARE = re.compile(
    r"true|false|null|(?P<not_finite>NaN|-?Infinity)"
    r"|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?(?![0-9A-Za-z.])"
)

_NOT_UTF8 = "JSON must be UTF-8", "save the file as that"
_NO_COMMENTS = "JSON has no comments", ""
_QUOTES = "JSON puts text in straight double quotes", ""
_SLIPS = {
    "/": _NO_COMMENTS,
    "#": _NO_COMMENTS,
    "'": _QUOTES,
    "\u201c": _QUOTES,
    "`": ("a Markdown fence is no part of JSON", ""),
    "\xa0": ("a no-break space (U+00A0) is not a space to JSON", ""),
    "\0": _NOT_UTF8,
    **dict.fromkeys(codecs.BOM_UTF16.decode(errors="surrogateescape"), _NOT_UTF8),
}


def compose_json(source: Source) -> Node:
    """Raises TextError."""
    parser = _Parser(source)
    parser.skip_space()
    root = parser.value(0)
    if parser.skip_space():
        raise parser.expected("the end of the text", "a file holds one value")
    return root


def is_json(source: Source) -> bool:
    try:
        compose_json(source)
    except TextError:
        return False
    return True


class _Parser:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.data.decode("utf-8-sig", "surrogateescape")
        self.at = 0
        self.line = 1
        self.line_start = 0

    def column(self) -> int:
        return self.at - self.line_start + 1

    def fault(self, message: str, hint: str = "", status: Status = "SYNTAX") -> TextError:
        return TextError(status, Fault(Place(self.source, self.line, self.column()), message, hint))

    def expected(self, what: str, hint: str = "") -> TextError:
        if self.at == len(self.text):
            return self.fault(f"expected {what}, but the text ends")
        return self.fault(*_SLIPS.get(self.text[self.at], (f"expected {what}", hint)))

    def skip_space(self) -> str:
        """Gives the character after it, or nothing at the end."""
        char = self.text[self.at : self.at + 1]
        if char > " ":
            return char
        space = _SPACE.match(self.text, self.at)
        assert space is not None
        if breaks := space["breaks"]:
            self.line += breaks.count("\n") + breaks.count("\r") - breaks.count("\r\n")
            self.line_start = space.end("breaks")
        self.at = space.end()
        return self.text[self.at : self.at + 1]

    def value(self, depth: int) -> Node:
        char = self.text[self.at : self.at + 1]
        if char == '"':
            return self.string()
        if char in ("[", "{"):
            return self.collection(char, depth)
        if bare := _BARE.match(self.text, self.at):
            return self.scalar(bare[0], '"' if bare["not_finite"] else "", bare.end())
        if char and char in "+-.0123456789":
            hint = "it is decimal, with no + or leading zero, and digits on both sides of a point"
            raise self.fault("this is no JSON number", hint)
        hint = "text needs double quotes, and true, false and null are in lower case"
        raise self.expected("a value", hint)

    def scalar(self, text: str, style: str, end: int) -> Scalar:
        node = Scalar(self.source, self.line, self.column(), end - self.at)
        node.text, node.style, node.tag = text, style, None
        self.at = end
        return node

    def string(self) -> Scalar:
        body = _STRING_BODY.match(self.text, self.at + 1)
        assert body is not None
        text, stop = body[0], self.text[body.end() : body.end() + 1]
        if stop == '"':
            text = json.loads(f'"{text}"') if "\\" in text else text
            return self.scalar(text, '"', body.end() + 1)
        if not stop:
            raise self.fault("a quote is never closed")
        self.at = body.end()
        if stop < " ":
            hint = "write it as an escape, such as \\n, or close the quote"
            raise self.fault("JSON allows no raw line break or control character in text", hint)
        if stop != "\\":
            raise self.fault(*_NOT_UTF8)
        if re.fullmatch(rf"\\u{_HEX}{{4}}", self.text[self.at : self.at + 6]):
            raise self.fault("this escape is a lone surrogate, which is half of a character")
        raise self.fault("JSON has no such escape", "write \\\\ for a backslash")

    def collection(self, opener: str, depth: int) -> Node:
        node: Mapping | Sequence
        if depth >= MAX_DEPTH:
            if depth > MAX_DEPTH or not re.match(r"\[[0-9]", self.text[self.at : self.at + 2]):
                raise self.fault(TOO_DEEP, status="INVALID")
            node = DeepBytes(self.source, self.line, self.column())
        else:
            node = (Mapping if opener == "{" else Sequence)(self.source, self.line, self.column())
        node.flow = True
        if isinstance(node, Mapping):
            node.pairs, closer = [], "}"
        else:
            node.items, closer = [], "]"
        self.at += 1
        char = self.skip_space()
        while char != closer:
            if isinstance(node, Mapping):
                node.pairs.append((self.key(char), self.value(depth + 1)))
            else:
                node.items.append(self.value(depth + 1))
            char = self.skip_space()
            if char != closer:
                char = self.after_comma(char, closer)
        self.at += 1
        return node

    def key(self, char: str) -> Scalar:
        if char != '"':
            raise self.expected("a key in double quotes")
        key = self.string()
        if self.skip_space() != ":":
            raise self.expected('":"')
        self.at += 1
        self.skip_space()
        return key

    def after_comma(self, char: str, closer: str) -> str:
        if char != ",":
            raise self.expected(f'"," or "{closer}"')
        comma = self.at, self.line, self.line_start
        self.at += 1
        char = self.skip_space()
        if char == closer:
            self.at, self.line, self.line_start = comma
            raise self.fault("JSON allows no trailing comma")
        return char
