"""Rewrites the generator's lists of the names that system headers take. Needs gcc and MinGW."""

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


def functions() -> set[str]:
    """Function-like macros too."""
    code = preprocess("gcc", STANDARD) + preprocess("gcc", STANDARD, "-dM")
    return set(re.findall(r"\b([A-Za-z]\w+) ?\(", code))


def declared() -> set[str]:
    """Types, variables and enum members."""
    code = preprocess("gcc", STANDARD)
    tags = re.findall(r"\b(?:struct|union|enum) ([A-Za-z]\w*_\w+)", code)
    members = re.findall(r"\benum\b[^;{(]*\{([^}]*)\}", code)
    while (outer := re.sub(r"\{[^{}]*\}", " ", code)) != code:
        code = outer
    objects = re.findall(r"\b(?:typedef|extern)\b[^;(]*?\b([A-Za-z]\w*)(?:\[\d*\])?;", code)
    return {*tags, *objects, *re.findall(r"\b[A-Za-z]\w*_\w+", " ".join(members))}


def write(file: str, what: str, words: set[str]) -> None:
    lines = [f"# {what}, from scripts/list_reserved_names.py", *sorted(words)]
    (LOWER / file).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    # Windows has tens of thousands more in capitals, such as WM_PAINT, each with its own prefix.
    windows = macros("x86_64-w64-mingw32-gcc", "windows")
    plain = {name for name in windows if "_" not in name.rstrip("_") or name.islower()}
    taken = macros("gcc", STANDARD) | plain
    write("macros.txt", "Macros of C, POSIX and Windows", taken)
    write("libc.txt", "Types and data of C and POSIX", declared() - taken)
    write("functions.txt", "Functions of C and POSIX", functions() - taken)
