"""The names that C, C++, their libraries and the runtime keep for themselves."""

from __future__ import annotations

import os
from functools import cache
from typing import BinaryIO

_CXX_AND_C23_KEYWORDS = """
    alignas alignof and and_eq asm bitand bitor catch char8_t char16_t char32_t class co_await
    co_return co_yield compl concept const_cast consteval constexpr constinit decltype delete
    dynamic_cast explicit export friend mutable namespace new noexcept not not_eq nullptr operator
    or or_eq private protected public reinterpret_cast requires static_assert static_cast template
    this thread_local throw try typeid typename typeof typeof_unqual using virtual wchar_t xor
    xor_eq
"""
_C_KEYWORDS = """
    auto bool break case char const continue default do double else enum extern false float for goto
    if inline int long register restrict return short signed sizeof static struct switch true
    typedef union unsigned void volatile while
"""
# The parameters, variables and members that templates name.
_LOCALS = """
    a absent arena as b buf copy count data depth entries entry err expected hash i initial items j
    json key kind loaded made map name other out part room size state status tests text v value yaml
"""
# Those that macros.txt lacks: compilers' own, other platforms', and well-known function-like ones.
_MACROS = """
    linux unix i386 mips sparc sun vax WIN32 WIN64 NDEBUG DEBUG imaginary
    assert offsetof major minor min max small
"""
# In C++, a member may not have the name of a type that its struct uses.
_TYPES = """
    size_t ptrdiff_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t
"""
C_KEYWORDS, LOCALS = frozenset(_C_KEYWORDS.split()), frozenset(_LOCALS.split())


def _opened(file: str) -> BinaryIO:
    """Past its first line, which says where the list comes from."""
    lines = open(os.path.join(os.path.dirname(__file__), file), "rb")  # noqa: SIM115
    lines.readline()
    return lines


def _listed(file: str) -> list[str]:
    with _opened(file) as lines:
        return lines.read().decode().split()


@cache
def _words() -> frozenset[str]:
    return frozenset(
        (_C_KEYWORDS + _CXX_AND_C23_KEYWORDS + _MACROS + _TYPES).split() + _listed("macros.txt")
    )


@cache
def libc_names() -> frozenset[str]:
    """What a variable must not hide: all that the standard headers declare but functions."""
    return _words().union(_listed("libc.txt"))


def file_scope_names() -> list[str]:
    return [*libc_names(), *_listed("functions.txt")]


@cache
def cmocka_names() -> frozenset[str]:
    return frozenset(_listed("cmocka.txt"))


@cache
def _windows_families() -> dict[bytes, bytes]:
    """Each line, by its first word."""
    with _opened("windows.txt") as lines:
        return {line[: line.index(b" ")]: line for line in lines}


@cache
def windows_macros(family: str) -> frozenset[str]:
    """Those that start with `family` and `_`. There are too many to unpack them all."""
    line = _windows_families().get(family.encode(), b"").decode()
    return frozenset(f"{family}_{rest}" for rest in line.split()[1:])


def is_windows_macro(name: str) -> bool:
    family, _, rest = name.partition("_")
    return bool(rest) and not name.islower() and name in windows_macros(family)


def is_runtime_name(name: str) -> bool:
    return name.startswith(("shapec_", "SHAPEC_"))


def is_reserved(name: str) -> bool:
    """Whether `name` cannot be that of a struct's member."""
    if name[0] == "_" and (name[1:2].isupper() or (name[1:2] == "_" and name.strip("_"))):
        return True
    return name in _words() or is_runtime_name(name) or is_windows_macro(name)
