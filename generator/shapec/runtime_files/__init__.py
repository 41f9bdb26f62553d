"""Joins the sources in `runtime/` into the few files that a user gets.

The headers at the top of `runtime/` keep their names. The `.c` files of `yaml/` become
`shapec_yaml.c`, and those of every other folder become `shapec.c`, so a new source needs no entry
here, only `static` names of its own. A header in a folder is pasted where it is first included.
"""

import os
import re
from collections.abc import Iterable

from shapec import __version__, resources, write

HEADERS = ("shapec.h", "shapec_bind.h", "shapec_descriptor.h")
CORE, YAML = "shapec.c", "shapec_yaml.c"

_COPY = ", as a copy of its runtime."
_FRAMES = {
    CORE: "/* The runtime's functions, but for those that need libyaml. */\n{}",
    YAML: """\
/* Loads YAML with libyaml. A program that loads none can leave out this file. */
#ifdef SHAPEC_NO_HEAP
typedef int shapec_from_yaml_needs_a_heap_; /* C allows no empty file */
#else
{}
#endif
""",
}
_PREAMBLE = """
#define SHAPEC_IN_RUNTIME_

/* Clang warns of an unused inline function once its header is pasted into a source file. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#endif

"""
_EXPORT = """\
#ifndef SHAPEC_EXPORT_RUNTIME
#define SHAPEC_EXPORT_RUNTIME
#endif

"""
_NO_PREFIX = """\
/* After a copy that was made with --runtime-prefix, go back to the symbols of this one. */
#ifdef SHAPEC_SYMBOL_
#undef SHAPEC_SYMBOL_
#define SHAPEC_SYMBOL_(name) name
#endif

"""
_FIRST_GUARD = "#ifndef SHAPEC_H\n"
_DIRECTIVE = r"#(?<![^\n]#)"  # a # that starts its line; `^#` is ten times slower to seek
_INCLUDE = re.compile(rf'{_DIRECTIVE}include "(.+)"\n')
_PARTS = re.compile(rf'{_DIRECTIVE}include "\w+/.+"\n(?:#include "\w+/.+"\n)*')
_GUARD = re.compile(rf"{_DIRECTIVE}ifndef (\w+_H)\n#define \1\n(.*)#endif\n\Z", re.DOTALL)


def names(*, yaml: bool = True) -> list[str]:
    return sorted([*HEADERS, CORE, YAML] if yaml else [*HEADERS, CORE])


def render(*, yaml: bool = True, prefix: str | None = None, export: bool = False) -> dict[str, str]:
    """The text of each file, by its name.

    `prefix` goes before each linker symbol. With `export`, a shared library that hides its symbols
    still exports the runtime's.
    """
    sources = [path for path in resources.runtime_sources() if path.endswith(".c")]
    in_headers: set[str] = set()
    texts = {name: _paste(name, in_headers) for name in HEADERS}
    for name in (CORE, YAML) if yaml else (CORE,):
        own = [path for path in sources if path.startswith("yaml/") == (name == YAML)]
        texts[name] = _FRAMES[name].format(_join(own, {*in_headers}))
    settings = "\n" + _EXPORT * export + _NO_PREFIX * (not prefix)
    texts["shapec.h"] = texts["shapec.h"].replace(_FIRST_GUARD, settings + _FIRST_GUARD, 1)
    if prefix:
        from shapec.runtime_files.prefix import prefixed

        texts = {name: prefixed(name, text, prefix) for name, text in texts.items()}
    opening = (
        f"{write.MARK} {__version__}{_COPY} Do not edit. */\n"
        "/* SPDX-License-Identifier: Apache-2.0 */\n"
    )
    return {name: opening + re.sub(r"\n\n\n+", "\n\n", texts[name]) for name in names(yaml=yaml)}


def is_copy(path: str) -> bool:
    """Whether this or an earlier version wrote the file as a part of its runtime."""
    if not (re.fullmatch(r"shapec\w*\.[ch]", os.path.basename(path)) and os.path.isfile(path)):
        return False
    return _COPY.encode() in write.mark_of(write.read(path) or b"")


def _join(sources: Iterable[str], seen: set[str]) -> str:
    """Each source after the headers that it is the first to need."""
    parts = [_PREAMBLE, *(f'#include "{name}"\n' for name in HEADERS)]
    parts += (_section(path, _read(path), seen) for path in sources)
    return "".join(parts)


def _banner(path: str) -> str:
    return f"\n/* {f'==== {path} ':=<94} */\n\n"


def _section(path: str, text: str, seen: set[str]) -> str:
    pieces = _INCLUDE.split(text)  # code and included names, in turn
    needed = [_header(name, seen) for name in pieces[1::2] if name not in HEADERS]
    return "".join([*needed, _banner(path), *pieces[::2]])


def _header(path: str, seen: set[str]) -> str:
    if path in seen:
        return ""
    seen.add(path)
    return _section(path, _GUARD.sub(r"\2", _read(path)), seen)


def _paste(name: str, seen: set[str]) -> str:
    """A public header, with each run of its parts in the place of their `#include`s."""

    def parts(run: re.Match[str]) -> str:
        return "".join(_header(path, seen) for path in _INCLUDE.findall(run[0])) + _banner(name)

    return _PARTS.sub(parts, _read(name))


def _read(path: str) -> str:
    with open(f"{resources.RUNTIME}/{path}", "rb", buffering=0) as file:  # text mode is far slower
        return write.plain(file.read()).decode()
