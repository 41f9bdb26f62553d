"""Rewrites the generator's lists of the names that system headers take.

Needs gcc, MinGW and cmocka.
"""

import re
import subprocess
from pathlib import Path

LOWER = Path(__file__).parent.parent / "generator/shapec/lower"
STANDARD = """
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign
    stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string threads time uchar wchar
    wctype fcntl pthread sys/stat sys/types unistd
"""


def preprocess(compiler: str, headers: str, *flags: str) -> str:
    source = "".join(f"#include <{header}.h>\n" for header in headers.split())
    command = [compiler, "-E", "-P", "-std=gnu2x", "-D_GNU_SOURCE", *flags, "-"]
    return subprocess.run(command, input=source, text=True, capture_output=True, check=True).stdout


def macros(compiler: str, headers: str) -> set[str]:
    """The object-like macros, but for those that pick a Windows function's A or W form."""
    defined = preprocess(compiler, headers, "-dM")
    return set(
        re.findall(r"^#define ([A-Za-z]\w*)(?: (?!__MINGW_NAME|\1A$)|$)", defined, re.MULTILINE)
    )


def functions(headers: str) -> set[str]:
    """Function-like macros too."""
    code = preprocess("gcc", headers) + preprocess("gcc", headers, "-dM")
    return set(re.findall(r"\b([A-Za-z]\w+) ?\(", code))


def declared(headers: str) -> set[str]:
    """Types, variables and enum members."""
    code = preprocess("gcc", headers)
    tags = re.findall(r"\b(?:struct|union|enum) ([A-Za-z]\w*_\w+)", code)
    members = re.findall(r"\benum\b[^;{(]*\{([^}]*)\}", code)
    while (outer := re.sub(r"\{[^{}]*\}", " ", code)) != code:
        code = outer
    objects = re.findall(r"\b(?:typedef|extern)\b[^;(]*?\b([A-Za-z]\w*)(?:\[\d*\])?;", code)
    return {*tags, *objects, *re.findall(r"\b[A-Za-z]\w*_\w+", " ".join(members))}


def everything(headers: str) -> set[str]:
    return macros("gcc", headers) | declared(headers) | functions(headers)


def families(names: set[str]) -> set[str]:
    """`WM PAINT QUIT` for WM_PAINT and WM_QUIT."""
    found: dict[str, list[str]] = {}
    for name in sorted(names):
        family, _, rest = name.partition("_")
        found.setdefault(family, [family]).append(rest)
    return {" ".join(words) for words in found.values()}


def write(file: str, what: str, words: set[str]) -> None:
    lines = [f"# {what}, from scripts/list_reserved_names.py", *sorted(words)]
    (LOWER / file).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    windows = macros("x86_64-w64-mingw32-gcc", "windows")
    plain = {name for name in windows if "_" not in name.rstrip("_") or name.islower()}
    taken = macros("gcc", STANDARD) | plain
    write("macros.txt", "Macros of C, POSIX and Windows", taken)
    write("libc.txt", "Types and data of C and POSIX", declared(STANDARD) - taken)
    write("functions.txt", "Functions of C and POSIX", functions(STANDARD) - taken)
    write("windows.txt", "Other macros of Windows, by their first word", families(windows - taken))
    cmocka = everything(f"{STANDARD} cmocka") - everything(STANDARD)
    write("cmocka.txt", "Names of cmocka", {name for name in cmocka if "_" in name})
