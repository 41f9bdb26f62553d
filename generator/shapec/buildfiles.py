"""What a build tool reads: the depfile, and the stamp that lists a call's outputs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from shapec import write
from shapec.faults import InputError

_STAMP_HEADING = "# The files of one call of shapec\n"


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


def plan_stamp(stamp: str, outputs: Iterable[str]) -> list[write.Change]:
    """Lists the outputs in the stamp, unless that holds something of the user's."""
    old = write.read(stamp)
    if old and not _is_stamp(old):
        return []
    folder = os.path.dirname(os.path.realpath(stamp))
    names = sorted(os.path.relpath(os.path.realpath(output), folder) for output in outputs)
    return write.plan({stamp: _STAMP_HEADING + "".join(f"{name}\n" for name in names)}, _is_stamp)


def _is_stamp(data: bytes) -> bool:
    return data.startswith(_STAMP_HEADING.encode())


def _listed(stamp: str) -> set[str]:
    if not (os.path.isfile(stamp) and os.access(stamp, os.R_OK)):
        return set()
    if not _is_stamp(write.read(stamp, 2 * len(_STAMP_HEADING)) or b""):
        return set()
    folder = os.path.dirname(os.path.realpath(stamp))
    names = (write.read(stamp) or b"").decode(errors="surrogateescape").split("\n")[1:-1]
    return {os.path.normpath(os.path.join(folder, name)) for name in names}


def owned(paths: Iterable[str], stamp: str, output: str) -> list[str]:
    """Those of `paths` that `stamp` lists, and that no stamp beside it or in `output` does."""
    ours = _listed(stamp)
    paths = [path for path in paths if os.path.realpath(path) in ours]
    if not paths:
        return []
    stamp = os.path.realpath(stamp)
    theirs: set[str] = set()
    for folder in {os.path.dirname(stamp), os.path.realpath(output)}:
        for name in os.listdir(folder):
            if (other := os.path.join(folder, name)) != stamp:
                theirs |= _listed(other)
    return [path for path in paths if os.path.realpath(path) not in theirs]
