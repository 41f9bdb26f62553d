"""The promise: what shapec accepts compiles without a warning, and passes its generated tests."""

import re

import support
from shapec.check import load_schemas
from shapec.lower import clashes

LIBC = ["assert", "complex", "errno", "limits", "math", "signal", "stdio", "stdlib", "time"]


def is_accepted(folder, text):
    """Whether no C names clash in a schema, which must have no other fault."""
    support.write_files(folder, {"t.yaml": text})
    return not clashes.find(load_schemas([str(folder / "t.yaml")]).schemas)


def _uses_of_macros(out):
    """C++ that expands each T_INIT and each constant that is a number."""
    text = "".join(header.read_text() for header in sorted(out.glob("*.gen.h")))
    types = re.findall(r"void (\w+)_init\(\s*([\w ]+) \*v\);", text)
    lines = [f"{{ const {type} it_ = {stem.upper()}_INIT; use(it_); }}" for stem, type in types]
    numbers = re.findall(r"^#define (\w+) (?:\(?-?\d|\(?-?SHAPEC_CAST|U?INT)", text, re.MULTILINE)
    lines += [f"use({name});" for name in numbers]
    body = "\n".join(lines)
    return f"template <typename T_> void use(const T_ &) {{}}\nvoid use_all() {{\n{body}\n}}\n"


def keep(folder, schemas):
    """Fails unless the promise holds for `schemas`, which are as `support.generate` takes them."""
    support.need_tools("gcc", "g++", "clang", "clang++", "arm-none-eabi-gcc")
    out = support.generate(folder, schemas, "--tests")
    include = [f"-I{out}", f"-I{support.RUNTIME}"]
    tests = sorted(out.glob("tests/*.test.c"))
    for test in tests:
        support.run(support.compile_c(out, test, libs=("-lyaml", "-lcmocka")))
    sources = sorted(out.glob("*.gen.c"))
    support.run("clang", *support.CFLAGS, *include, "-fsyntax-only", *sources, *tests)
    small = ["-mcpu=cortex-m0", "-ffreestanding", "-DSHAPEC_NO_MESSAGES", "-fsyntax-only"]
    support.run("arm-none-eabi-gcc", *support.CFLAGS, *include, *small, *sources)
    # gcc finds some things to warn of only as it optimises.
    support.run("gcc", *support.CFLAGS, *include, "-O2", "-c", *sources, cwd=folder)

    user = "".join(f"#include <{name}.h>\n" for name in LIBC)
    user += "".join(f'#include "{header.name}"\n' for header in sorted(out.glob("*.gen.h"))) * 2
    quick = [*include, "-fsyntax-only", "-"]
    support.run("gcc", "-std=gnu2x", *support.WARNINGS, "-xc", *quick, stdin=user)
    c99 = ["-std=c99", "-pedantic-errors", *support.WARNINGS, *include, "-fsyntax-only"]
    support.run("clang", *c99, *sources)

    user = user.replace("#include <complex.h>\n", "")  # in C++, it brings in half the library
    user += _uses_of_macros(out)
    for compiler, standard in (("g++", "c++11"), ("clang++", "c++20")):
        flags = [f"-std={standard}", *support.CXX_WARNINGS, "-xc++"]
        flags += ["-Wold-style-cast", "-Wzero-as-null-pointer-constant"]
        flags += ["-Wuseless-cast"] if compiler == "g++" else []
        support.run(compiler, *flags, *quick, stdin=user)
    return out
