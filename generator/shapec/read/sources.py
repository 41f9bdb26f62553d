"""A file's bytes, and its lines as libyaml counts them."""

from __future__ import annotations

import codecs
from functools import lru_cache

from shapec.faults import Fault, FaultError, InputError, Place, Source

TO_END_OF_LINE = 1 << 30  # the width of a place that goes on past its first line


def read_source(path: str) -> Source:
    try:
        with open(path, "rb") as file:
            return Source(path, file.read())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def encoding_of(data: bytes) -> str:
    """The encoding in which libyaml reads `data`."""
    return "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def text_of(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace")


def decode(source: Source) -> str:
    """The text of a file that is not YAML, and so has no reader to refuse bad bytes."""
    try:
        return source.data.decode(encoding_of(source.data))
    except UnicodeDecodeError as error:
        place = place_after(source, text_of(error.object[: error.start]))
        raise FaultError(Fault(place, "the file is not UTF-8", "save it as UTF-8")) from None


@lru_cache(maxsize=8)
def lines_of(source: Source) -> list[str]:
    return _split(text_of(source.data))


def place_after(source: Source, text: str) -> Place:
    """The place of the character that follows `text`, with which the source starts."""
    lines = _split(text)
    return Place(source, len(lines), len(lines[-1]) + 1)


def _split(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
