"""The runtime and the generated C compile without a warning, whatever the compiler and company."""

import re

import pytest

from support import CXX_WARNINGS, ROOT, SCHEMAS, WARNINGS, need_tools, run, shapec

STANDARD_HEADERS = """
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign
    stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar
    wchar wctype fcntl pthread sys/param sys/socket sys/stat sys/sysmacros sys/types termios unistd
"""
CXX_HEADERS = "algorithm cassert cerrno cmath complex cstdio iostream map memory string vector"
CXX_USE = """
shapec_str a_text = SHAPEC_STR("a"), no_name = SHAPEC_NO_NAME;
shapec_bytes some_bytes = SHAPEC_BYTES("b"), static_bytes = SHAPEC_BYTES_INIT("c");
"""

MINGW = "x86_64-w64-mingw32-gcc"
CORTEX_M0 = ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb", "-Os", "-ffreestanding"]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """The C of the bundled schemas, and of those that have each kind of field and expression."""
    folder = tmp_path_factory.mktemp("portability")
    others = [*ROOT.glob("tests/runtime/*.yaml"), *ROOT.glob("examples/shape_inference/*.yaml")]
    others.append(ROOT / "tests/portability/floats/floats.yaml")
    shapec("generate", *SCHEMAS.glob("*.yaml"), *others, "-o", folder, check=True)
    return folder


def sources(out, *, yaml=True):
    return [c for c in sorted(out.glob("*.c")) if yaml or not c.name.startswith("shapec_yaml")]


def includes(names):
    return "".join(f"#include <{name}>\n" for name in names)


def use_of_headers(out, before):
    """Includes each header, and expands each T_INIT in static storage."""
    headers = sorted(out.glob("*.gen.h"))
    lines = [before, includes(header.name for header in headers), includes(["shapec_bind.h"])]
    text = "".join(header.read_text("utf-8") for header in headers)
    types = re.findall(r"void +(\w+)_init\(\s*\1 \*v\);", text)
    assert types
    return "".join(lines + [f"{name} an_{name} = {name.upper()}_INIT;\n" for name in types])


def compiles(command, out, folder, *files, source=None):
    need_tools(command[0])
    inputs = [*files, *(["-"] if source else [])]
    assert not run(*command, f"-I{out}", "-c", *inputs, cwd=folder, stdin=source).stderr


@pytest.mark.parametrize("cc", ["gcc", "clang"])
@pytest.mark.parametrize(
    "flags",
    [
        "-std=c99 -pedantic-errors -O0",
        "-std=c11 -O2",
        "-std=gnu17 -D_GNU_SOURCE -funsigned-char -DNDEBUG -O0",
        "-std=c2x -O0",
        "-std=c11 -DSHAPEC_PORTABLE -DSHAPEC_NO_MESSAGES -Os",
    ],
)
def test_sources_compile(cc, flags, out, tmp_path):
    compiles([cc, *flags.split(), *WARNINGS], out, tmp_path, *sources(out))


@pytest.mark.parametrize("cc", ["gcc", "clang"])
@pytest.mark.parametrize("standard", ["c11", "gnu17", "c2x"])
def test_headers_follow_the_standard_ones(cc, standard, out, tmp_path):
    source = use_of_headers(out, includes(f"{name}.h" for name in STANDARD_HEADERS.split()))
    command = [cc, f"-std={standard}", "-D_GNU_SOURCE", *WARNINGS, "-x", "c"]
    compiles(command, out, tmp_path, source=source)


@pytest.mark.parametrize("cxx", ["g++", "clang++"])
@pytest.mark.parametrize("standard", ["c++11", "c++20"])
def test_headers_serve_cxx(cxx, standard, out, tmp_path):
    source = use_of_headers(out, includes(CXX_HEADERS.split()))
    source += CXX_USE
    warnings = [*CXX_WARNINGS, "-Wold-style-cast", "-Wzero-as-null-pointer-constant"]
    warnings += ["-Wuseless-cast"] if cxx == "g++" else []
    compiles([cxx, f"-std={standard}", *warnings, "-x", "c++"], out, tmp_path, source=source)


def test_no_file_has_inline_assembly(out):
    assert [
        path.name for path in out.iterdir() if re.search(r"\b_*asm_*\b", path.read_text())
    ] == []


@pytest.mark.parametrize("command", ["gcc -std=c11 -x c", "clang++ -std=c++11 -x c++"])
def test_each_header_stands_alone_and_twice(command, out, tmp_path):
    public = [h for h in out.glob("*.h") if not h.name.startswith("shapec_")]
    for header in [*public, out / "shapec_bind.h"]:
        source = includes([header.name] * 2)
        compiles([*command.split(), *CXX_WARNINGS], out, tmp_path, source=source)


def test_everything_follows_windows_h(out, tmp_path):
    command = [MINGW, "-std=c11", *WARNINGS]
    source = use_of_headers(out, includes(["windows.h"]))
    compiles([*command, "-x", "c"], out, tmp_path, source=source)
    # yaml.h is the same for all machines, but lies among this one's headers.
    (tmp_path / "yaml.h").symlink_to("/usr/include/yaml.h")
    generated = [*out.glob("*.gen.c")]
    compiles([*command, "-include", "windows.h"], out, tmp_path, *generated)
    compiles([*command, "-O2", "-isystem", "."], out, tmp_path, *out.glob("shapec*.c"))


@pytest.mark.parametrize("flags", ["", "-DSHAPEC_NO_MESSAGES"])
def test_a_cortex_m0_needs_no_c_library_and_no_static_ram(flags, out, tmp_path):
    need_tools(CORTEX_M0[0])
    own = run(CORTEX_M0[0], "-print-file-name=include").stdout.strip()
    only_freestanding = ["-nostdinc", "-isystem", own, "-isystem", f"{own}-fixed"]
    command = [*CORTEX_M0, "-std=c11", *WARNINGS, *only_freestanding, *flags.split()]
    compiles(command, out, tmp_path, *sources(out, yaml=False))

    run(*CORTEX_M0, "-r", "-nostdlib", *tmp_path.glob("*.o"), "-lgcc", "-o", tmp_path / "all")
    symbols = [
        row.split()[-2:] for row in run("arm-none-eabi-nm", tmp_path / "all").stdout.splitlines()
    ]
    # gcc may call these four in any program.
    assert {name for kind, name in symbols if kind == "U"} <= {
        "memcmp",
        "memcpy",
        "memmove",
        "memset",
    }
    assert [name for kind, name in symbols if kind in "bBdDC"] == []


def test_no_float_is_compared_or_worked_out_by_c(out, tmp_path):
    """Where floats are done in software, each such operation is a call that `nm` shows."""
    command = [*CORTEX_M0, "-O0", "-fkeep-inline-functions"]
    compiles(command, out, tmp_path, *sources(out, yaml=False))
    called = run("arm-none-eabi-nm", "-u", *tmp_path.glob("*.o")).stdout
    assert "__aeabi_d2lz" in called
    assert re.findall(r"__aeabi_(?:[df](?:add|r?sub|mul|div|cmp\w+)|d2f|f2d)", called) == []
