"""What tests share: running shapec, and compiling and running the C that it writes."""

import fcntl
import functools
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from shapec import cli, runtime_files, write

ROOT = Path(__file__).resolve().parent.parent
RUNTIME = ROOT / "build" / "runtime"  # joined, as users get it
SCHEMAS = ROOT / "schema"
CORPUS = ROOT / os.environ.get("CORPUS", "../shared/corpus")

SHAPEC = [sys.executable, str(ROOT / "shapec")]
CC = os.environ.get("CC", "cc")
CXX_WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wcast-qual"]
CXX_WARNINGS += ["-Wundef", "-Werror"]
WARNINGS = [*CXX_WARNINGS, "-Wstrict-prototypes", "-Wmissing-prototypes"]
CFLAGS = ["-std=c11", *WARNINGS]
SANITIZE = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

os.environ["SHAPEC_TRACEBACK"] = "1"
write.write_files({str(RUNTIME / name): text for name, text in runtime_files.render().items()})


def run(*command, check=True, stdin=None, text=True, timeout=600, env=None, **options):
    """Runs a command, and captures its output. `env` adds to the environment."""
    words = [os.fspath(word) if isinstance(word, os.PathLike) else str(word) for word in command]
    if text:
        options.update(encoding="utf-8", errors="surrogateescape")
    result = subprocess.run(
        words,
        input=stdin or ("" if text else b""),
        capture_output=True,
        check=False,
        timeout=timeout,
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        **options,
    )
    if check and result.returncode:
        output = f"{result.stdout}{result.stderr}"
        if len(output) > 8000:
            output = f"{output[:4000]}\n...\n{output[-4000:]}"
        raise AssertionError(f"{shlex.join(words)} exited with {result.returncode}:\n{output}")
    return result


def shapec(*args, check=False, **options):
    """Runs shapec in a process of its own. Whatever the input, it must not crash."""
    result = run(*SHAPEC, *args, check=check, **options)
    assert "Traceback (most recent call last)" not in str(result.stderr), result.stderr
    return result


def write_files(folder, files):
    """Writes each text, or bytes, under its relative path."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def generate(folder, schemas, *options):
    """Generates `folder/out`, less the runtime, in this process, and gives that path.

    `schemas` is the text of `t.yaml`, a dict from file name to text, or a list of paths.
    """
    if isinstance(schemas, str):
        schemas = {"t.yaml": schemas}
    if isinstance(schemas, dict):
        write_files(folder, schemas)
        schemas = [Path(folder, name) for name in schemas]
    out = Path(folder, "out")
    status = cli.main([*map(str, ["generate", *schemas, "-o", out, "--no-runtime", *options])])
    assert status == 0, "shapec refused the schemas: see the captured standard error"
    return out


@functools.cache
def runtime_library(cc=CC, flags=tuple(SANITIZE)):
    """The runtime as a static library, compiled once for each compiler, flags and source text."""
    key = hashlib.sha256(repr((run(cc, "--version").stdout, flags)).encode())
    for source in sorted(RUNTIME.glob("*.[ch]")):
        key.update(source.read_bytes())
    folder = ROOT / "build" / "runtime-cache" / key.hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    library = folder / "libshapec.a"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not library.exists():
            run(cc, *CFLAGS, *flags, "-c", *sorted(RUNTIME.glob("*.c")), cwd=folder)
            run("ar", "rcs", "new.a", *sorted(folder.glob("*.o")), cwd=folder)
            (folder / "new.a").rename(library)
    return library


def compile_c(out, *sources, cc=CC, flags=(), libs=("-lyaml",), sanitize=True):
    """Builds `out/*.gen.c`, `sources` and the runtime into a program, and gives its path.

    A source is a path, or C text. `flags` reach the runtime too, but for `-I` and `-W` ones.
    """
    out = Path(out)
    paths = sorted(out.glob("*.gen.c"))
    for number, source in enumerate(sources):
        if isinstance(source, str):
            paths.append(out.parent / f"main{number}.c")
            paths[-1].write_text(source, encoding="utf-8")
        else:
            paths.append(source)
    flags = [*(SANITIZE if sanitize else []), *map(str, flags)]
    library = runtime_library(cc, tuple(f for f in flags if not f.startswith(("-I", "-W"))))
    program = out.parent / "program"
    run(cc, *CFLAGS, *flags, f"-I{out}", f"-I{RUNTIME}", *paths, library, *libs, "-o", program)
    return program


def run_c(folder, schemas, source, *, stdin=None, **options):
    """Generates, compiles and runs a program that must succeed, and gives what it printed."""
    return run(compile_c(generate(folder, schemas), source, **options), stdin=stdin).stdout


def need(present, what):
    """Skips a test that lacks something, except in CI, where that is a failure."""
    if not present:
        if os.environ.get("CI"):
            pytest.fail(f"{what} is missing")
        pytest.skip(f"{what} is missing", allow_module_level=True)


def need_tools(*names):
    for name in names:
        need(shutil.which(name), name)


def corpus(name):
    """The path of a file of the corpus, which is not part of the repository."""
    need((CORPUS / name).exists(), f"{CORPUS / name} (set CORPUS to its folder)")
    return CORPUS / name
