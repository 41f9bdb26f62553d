"""`lint.py [CHECK...]` runs the static checks, by default all of them. `lint.py format` formats."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Command = list[str]

ROOT = Path(__file__).resolve().parent.parent
MODULE = [sys.executable, "-m"]
C_FLAGS = ["-std=c11", "-Iruntime"]
# cppcheck reads no system header, and the runtime refuses a target that lacks these.
LIMITS = ["-DSIZE_MAX=0xffffffffffff", "-DFLT_RADIX=2", "-DFLT_MANT_DIG=24", "-DDBL_MANT_DIG=53"]

# Their headers exist only while a test or a benchmark runs, so clang-tidy cannot read them.
NOT_TIDIED = ("bench/", "examples/onnx_check/", "tests/agreement/", "tests/corpus/")


def files(*patterns: str) -> list[str]:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "--", *patterns]
    names = subprocess.check_output(listing, text=True).splitlines()
    return [name for name in names if os.path.exists(name)]


def hand_written(*suffixes: str) -> list[str]:
    return files(*(f"*.{suffix}" for suffix in suffixes), ":!generated", ":!tests/frozen")


def product() -> list[str]:
    """The C that users compile. generated/ has a copy of the runtime, which is checked once."""
    return files("runtime/*.c", "generated/*.gen.c")


def python() -> Iterator[Command]:
    yield [*MODULE, "ruff", "check", "--quiet"]
    yield [*MODULE, "ruff", "format", "--quiet", "--diff"]
    yield [*MODULE, "mypy", "--no-error-summary"]


def layout() -> Iterator[Command]:
    yield ["clang-format-14", "--dry-run", "--Werror", *hand_written("c", "h", "cc", "cpp")]


def generated_for(folder: str) -> list[str]:
    """Generates the headers that the C in `folder` includes, and gives the flags to find them."""
    text = "".join(Path(name).read_text("utf-8") for name in files(f"{folder}/*.[ch]"))
    stems = sorted(set(re.findall(r'#include "(\w+)\.gen\.h"', text)))
    schemas = [
        (files(f":(glob){folder}/**/{stem}.yaml") or files(f":(glob)**/{stem}.yaml"))[0]
        for stem in stems
    ]
    if not schemas:
        return []
    out = f"build/lint/{folder}"
    options = ["-o", out, "--no-runtime", "--templates", folder]
    subprocess.check_call([sys.executable, "shapec", "generate", *schemas, *options])
    return ["-isystem", out, f"-I{folder}"]


def tidy() -> Iterator[Command]:
    flags: dict[str, list[str]] = {"generated": []}
    for source in sorted({*product(), *hand_written("c")}):
        if not source.startswith(NOT_TIDIED):
            folder = os.path.dirname(source)
            if folder not in flags:
                flags[folder] = generated_for(folder)
            yield ["clang-tidy-14", "--quiet", source, "--", *C_FLAGS, *flags[folder]]


def cppcheck() -> Iterator[Command]:
    options = ["--enable=warning,performance,portability", "--inline-suppr", "--std=c11"]
    for source in product():
        # With a -D, it checks that one configuration, and not each that #if allows.
        yield [
            "cppcheck",
            "--quiet",
            "--error-exitcode=1",
            *options,
            "-Iruntime",
            "-DSHAPEC_PORTABLE",
            *LIMITS,
            source,
        ]


def analyzer() -> Iterator[Command]:
    for source in product():
        yield ["gcc", *C_FLAGS, "-fanalyzer", "-Werror", "-c", source, "-o", os.devnull]


def reformat() -> Iterator[Command]:
    yield [*MODULE, "ruff", "format", "--quiet"]
    yield ["clang-format-14", "-i", *hand_written("c", "h", "cc", "cpp")]


CHECKS = {check.__name__: check for check in (python, layout, tidy, cppcheck, analyzer)}


def passes(command: Command) -> bool:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if result.returncode:
        print(f"FAILED: {shlex.join(command)[:200]}\n{result.stdout.decode()}", flush=True)
    return result.returncode == 0


def main(names: list[str]) -> int:
    os.chdir(ROOT)
    steps = {**CHECKS, "format": reformat}
    if unknown := set(names) - steps.keys():
        sys.exit(f"No such check: {', '.join(unknown)}. There are: {', '.join(steps)}")
    commands = [command for name in names or CHECKS for command in steps[name]()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, commands))
    print(f"lint: {sum(results)} passed, {results.count(False)} failed")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
