"""What a build tool reads: the depfile, and the stamp that lists a call's outputs."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from shapec import write
from shapec.faults import InputError

_STAMP_HEADING = "# The files of one call of shapec\n"
_FROM = "# from "


def plan_depfile(path: str, targets: Iterable[str], inputs: Iterable[str]) -> list[write.Change]:
    # A `=` in the first source would make the rule an assignment; as a last resort, match it.
    sources = sorted(map(_escape, inputs), key=lambda source: "=" in source)
    sources[0] = sources[0].replace("=", "?")
    rule = " \\\n  ".join([" ".join(map(_escape, targets)) + ":", *sources])
    # With an empty rule for each source, Make reruns shapec when one is gone, and does not stop.
    # Some characters, though, Make cannot take in a target.
    text = rule + "\n\n" + "".join(f"{s}:\n" for s in sources if not re.search("[%;=|]", s))
    # Ninja allows no comment in a depfile, so one of ours is known by what it depends on.
    return write.plan({path: text}, lambda old: b"shapec/__init__.py" in old)


def _escape(path: str) -> str:
    if "\n" in path or "\r" in path:
        raise InputError(f"cannot put {path!r} in a depfile: it holds a line break")
    drive, rest = os.path.splitdrive(path.replace(os.sep, "/"))
    rest = rest.replace(";", "\\;")  # Make unescapes this one twice
    return drive + re.sub(r"(\\*)([ \t#:;|])", r"\1\1\\\2", rest).replace("$", "$$")


class Stamp(NamedTuple):
    """What a stamp lists, as real paths."""

    path: str
    outputs: set[str]
    schemas: set[str]  # that those were written from; none in a stamp of version 0.1.0


def plan_stamp(stamp: str, outputs: Iterable[str], schemas: Iterable[str]) -> list[write.Change]:
    """Lists the outputs in the stamp, unless that holds something of the user's."""
    old = write.read(stamp)
    if old and not _is_stamp(old):
        return []
    folder = os.path.dirname(os.path.realpath(stamp))
    lines = [
        f"{start}{name}\n"
        for start, paths in (("", outputs), (_FROM, schemas))
        for name in sorted(os.path.relpath(os.path.realpath(path), folder) for path in paths)
    ]
    return write.plan({stamp: _STAMP_HEADING + "".join(lines)}, _is_stamp)


def _is_stamp(data: bytes) -> bool:
    return data.startswith(_STAMP_HEADING.encode())


def read_stamp(path: str) -> Stamp:
    """It lists nothing if it is missing, or no stamp."""
    stamp = Stamp(path, set(), set())
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return stamp
    if not _is_stamp(write.read(path, 2 * len(_STAMP_HEADING)) or b""):
        return stamp
    folder = os.path.dirname(os.path.realpath(path))
    for line in (write.read(path) or b"").decode(errors="surrogateescape").split("\n")[1:-1]:
        listed = stamp.schemas if line.startswith(_FROM) else stamp.outputs
        listed.add(os.path.normpath(os.path.join(folder, line.removeprefix(_FROM))))
    return stamp


def other_stamps(stamp: str | None, output: str) -> list[Stamp]:
    """The stamps of other calls that can be found: those beside `stamp`, or in `output`."""
    own = os.path.realpath(stamp) if stamp else ""
    return [
        found
        for folder in sorted({os.path.dirname(own), os.path.realpath(output)})
        if os.path.isdir(folder)
        for name in sorted(os.listdir(folder))
        if (path := os.path.join(folder, name)) != own and (found := read_stamp(path)).outputs
    ]
