"""Parses C headers with libclang, as the user's own compiler would find them."""

import os
import re
import shlex
import subprocess
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from clang.cindex import (
    Cursor,
    Diagnostic,
    Index,
    LibclangError,
    SourceRange,
    TranslationUnit,
    TranslationUnitLoadError,
    conf,
)

from shapec.faults import InputError

_MAIN = "shapec-import.c"  # exists only in memory
_MAX_ERRORS = 5
_FLAGS = ["-xc", "-nostdinc", "-w", "-ferror-limit=0"]
_FLAGS += ["-fparse-all-comments", "-fretain-comments-from-system-headers"]


class Headers(NamedTuple):
    root: Cursor
    paths: list[str]  # of the headers that were named, with links resolved
    includes: list[str]  # the same, as `c.include` takes them


def parse(headers: Sequence[str], folders: Sequence[str], macros: Sequence[str]) -> Headers:
    """A header is a path, or a name to seek as `#include <...>` would."""
    target, system = _compiler_setup()
    paths = [_find(header, [*folders, *system]) for header in headers]
    flags = [*_FLAGS, f"--target={target}", *(f"-D{macro}" for macro in macros)]
    flags += [f"-I{folder}" for folder in folders] + [f"-isystem{folder}" for folder in system]
    flags += [word for path in paths for word in ("-include", path)]
    options = TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    options |= TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    # After a byte-order mark, libclang takes a comment for one that trails a declaration.
    files = [(path, Path(path).read_bytes().removeprefix(BOM_UTF8)) for path in paths]
    files.append((_MAIN, b""))
    try:
        unit = Index.create().parse(_MAIN, [*map(os.fsencode, flags)], files, options)
    except LibclangError as error:
        raise ImportError(str(error)) from None
    except TranslationUnitLoadError:
        raise InputError(f"libclang cannot parse {headers[0]} for the target {target}") from None
    _refuse_errors(unit, headers, system)
    includes = [_include(*named, folders, system) for named in zip(headers, paths, strict=True)]
    return Headers(unit.cursor, [os.path.realpath(path) for path in paths], includes)


def comment(cursor: Cursor) -> str:
    """The comment on a declaration. A plain one that stands apart from it is a heading."""
    try:
        text = str(cursor.raw_comment or "")
    except UnicodeDecodeError as error:
        text = bytes(error.object).decode(errors="replace")
    extent = conf.lib.clang_Cursor_getCommentRange  # which the bindings do not wrap
    extent.argtypes, extent.restype = [Cursor], SourceRange
    is_apart = text and extent(cursor).end.line < cursor.extent.start.line - 1
    is_heading = is_apart and not re.match(r"/\*[*!]\s|//[/!]\s", text)
    return "" if is_heading else "\n".join(text.splitlines())


def _compiler_setup() -> tuple[str, list[str]]:
    """The target and the system's folders. libclang comes with no <stddef.h> of its own."""
    compiler = os.environ.get("CC") or "cc"
    try:
        report = subprocess.run(
            [*shlex.split(compiler), "-xc", "-E", "-v", "-"],
            input=b"",
            capture_output=True,
            check=False,
            env={**os.environ, "LC_ALL": "C"},
        ).stderr
    except (OSError, ValueError):
        report = b""
    pattern = r"^Target: (\S+).*^#include <\.\.\.> search starts here:(.*)^End of search list"
    found = re.search(pattern, os.fsdecode(report), re.MULTILINE | re.DOTALL)
    if not found:
        raise InputError(
            f"cannot ask `{compiler}` where the system's headers are; set CC to gcc or clang"
        )
    return found[1], [line.strip() for line in found[2].strip().splitlines()]


def _find(header: str, folders: Sequence[str]) -> str:
    for folder in ("", *folders):
        if os.path.isfile(path := os.path.join(folder, header)):
            return path
    raise InputError(f"cannot find the header {header}; give its path, or its folder with -I")


def _include(header: str, path: str, own: Sequence[str], system: Sequence[str]) -> str:
    """The shortest name by which a compiler with the same -I options finds it."""
    folders = [*own, *system]
    names = []
    for folder in folders:
        name = os.path.relpath(path, folder).replace(os.sep, "/")
        first = next(filter(os.path.isfile, (os.path.join(f, name) for f in folders)), None)
        if not name.startswith("../") and first and os.path.samefile(first, path):
            names.append(name if folder in own else f"<{name}>")
    return min(names, key=len, default=header.replace(os.sep, "/"))


def _refuse_errors(unit: TranslationUnit, headers: Sequence[str], system: Sequence[str]) -> None:
    errors = []
    for diagnostic in unit.diagnostics:
        place = diagnostic.location
        path = place.file.name if place.file else ""
        # GCC's own headers, such as <immintrin.h>, use built-ins that are unknown to libclang.
        is_gccs = os.path.dirname(path) in system and "/gcc" in path
        if diagnostic.severity == Diagnostic.Fatal or (
            diagnostic.severity == Diagnostic.Error and not is_gccs
        ):
            where = f"{os.path.normpath(path)}:{place.line}:{place.column}: " if path else ""
            errors.append(f"\n    {where}{diagnostic.spelling}")
    if errors:
        raise InputError(
            f"{' '.join(headers)} does not parse as C:{''.join(errors[:_MAX_ERRORS])}\n"
            "Give the -I and -D options of your build, and name first any header that it needs."
        )
