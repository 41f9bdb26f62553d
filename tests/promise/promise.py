"""The promise: what shapec accepts compiles without a warning, and passes its generated tests."""

import support
from shapec.check import load_schemas
from shapec.lower import clashes

LIBC = ["assert", "complex", "errno", "limits", "math", "signal", "stdio", "stdlib", "time"]


def is_accepted(folder, text):
    """Whether no C names clash in a schema, which must have no other fault."""
    support.write_files(folder, {"t.yaml": text})
    return not clashes.find(load_schemas([str(folder / "t.yaml")]).schemas)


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
    user = user.replace("#include <complex.h>\n", "")  # in C++, it brings in half the library
    for compiler, standard in (("g++", "c++11"), ("clang++", "c++20")):
        flags = [f"-std={standard}", *support.CXX_WARNINGS, "-xc++"]
        support.run(compiler, *flags, *quick, stdin=user)
    return out
