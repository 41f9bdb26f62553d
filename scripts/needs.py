"""What each `make` target needs besides a C compiler, make and Python. `provide.py` installs it."""

from __future__ import annotations

from typing import NamedTuple


class Library(NamedTuple):
    """A C library, which is present if a program that calls it links."""

    name: str
    program: str
    flag: str
    packages: dict[str, str]  # by package manager


class Needs(NamedTuple):
    python: str = ""  # each a name, `name>=version` or `name==version`
    optional_python: str = ""  # without these, the tests that need them say so and are skipped
    libraries: tuple[Library, ...] = ()
    debian: str = ""


LIBYAML = Library(
    "libyaml",
    "#include <yaml.h>\nint main(void) { return !yaml_get_version_string(); }\n",
    "-lyaml",
    {
        "apt-get": "libyaml-dev",
        "dnf": "libyaml-devel",
        "zypper": "libyaml-devel",
        "pacman": "libyaml",
        "apk": "yaml-dev",
        "brew": "libyaml",
    },
)

CMOCKA = Library(
    "cmocka",
    "#include <setjmp.h>\n#include <stdarg.h>\n#include <stddef.h>\n#include <stdint.h>\n"
    "#include <cmocka.h>\nint main(void) { assert_true(1); return 0; }\n",
    "-lcmocka",
    {
        "apt-get": "libcmocka-dev",
        "dnf": "libcmocka-devel",
        "zypper": "libcmocka-devel",
        "pacman": "cmocka",
        "apk": "cmocka-dev",
        "brew": "cmocka",
    },
)

GENERATOR = "Jinja2>=3.0 PyYAML>=5.4"  # every group has these

_PYTEST = "pytest>=7 pytest-xdist hypothesis"
_EXTRAS = "onnx==1.24.0 tensorboard==2.22.0"  # the versions that the corpus was taken from
_CLANG = "clang libclang-rt-dev"
_CORTEX_M = "gcc-arm-none-eabi libnewlib-arm-none-eabi"
_I686 = "gcc-i686-linux-gnu libc6-dev-i386-cross"
_PEERS = "libcyaml-dev libcjson-dev"
_PROTOBUF_C = "protobuf-c-compiler libprotobuf-c-dev"

GROUPS = {
    "generate": Needs(),
    "library": Needs(libraries=(LIBYAML,)),
    "cmocka": Needs(libraries=(LIBYAML, CMOCKA)),
    "pytest": Needs(_PYTEST, "tensorboard", (LIBYAML, CMOCKA)),
    "fuzz": Needs(_PYTEST, libraries=(LIBYAML,), debian=_CLANG),
    "lint": Needs(
        "ruff==0.17.8 mypy==2.5.0 types-PyYAML==6.0.12.20261230",
        libraries=(LIBYAML, CMOCKA),
        debian=f"clang-format-14 clang-tidy-14 cppcheck gcc git {_PEERS} {_PROTOBUF_C} "
        "libdlpack-dev",
    ),
    "portability": Needs(
        _PYTEST,
        libraries=(LIBYAML, CMOCKA),
        debian=f"{_CLANG} {_CORTEX_M} gcc g++ clang-19 gcc-avr avr-libc "
        f"gcc-mingw-w64-x86-64 qemu-user {_I686} gcc-s390x-linux-gnu libc6-dev-s390x-cross",
    ),
    "slow": Needs(
        f"{_PYTEST} {_EXTRAS} jsonschema libclang==18.1.1",
        libraries=(LIBYAML, CMOCKA),
        debian=f"{_CLANG} {_CORTEX_M} {_I686} {_PROTOBUF_C} g++ clangd doxygen git locales "
        "libdlpack-dev linux-libc-dev cmake meson ninja-build npm pkg-config gcc-mingw-w64-x86-64",
    ),
    "bench": Needs(
        _EXTRAS,
        libraries=(LIBYAML,),
        debian=f"clang {_CORTEX_M} {_PROTOBUF_C} g++ {_PEERS} protobuf-compiler qemu-user time "
        "nanopb python3-protobuf python3-yaml python3-jinja2",
    ),
}
