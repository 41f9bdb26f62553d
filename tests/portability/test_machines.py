"""The cmocka programs of `make test` pass on other machines, and with the runtime's options."""

import pytest

from support import ROOT, need_tools, run


def cmocka_programs_pass(variant, **settings):
    settings = {"CC": "gcc", "SANITIZE": "", "TEST_CFLAGS": "-O0", **settings}
    need_tools(settings["CC"])
    words = [f"{name}={value}" for name, value in settings.items()]
    result = run("make", "test-c", f"VARIANT={variant}", *words, cwd=ROOT, timeout=1800)
    assert "[  PASSED  ]" in result.stderr


@pytest.mark.parametrize(
    ("compiler", "architecture", "flags"),
    [
        # With x87 floats, as a 32-bit x86 has by default.
        pytest.param("i686", "i386", "-O1", id="32-bit"),
        pytest.param("s390x", "s390x", "-O1", id="big-endian"),
    ],
)
def test_under_emulation(compiler, architecture, flags):
    need_tools(f"qemu-{architecture}", "apt-get")
    files = f"build/foreign/{architecture}"
    run("scripts/foreign-libraries", architecture, files, cwd=ROOT)
    libraries, libc = f"{files}/usr/lib/{architecture}-linux-gnu", f"/usr/{compiler}-linux-gnu"
    cmocka_programs_pass(
        architecture,
        CC=f"{compiler}-linux-gnu-gcc",
        CPPFLAGS=f"-isystem {files}/usr/include",
        TEST_CFLAGS=flags,
        LDFLAGS=f"-L{libraries}",
        EMULATOR=f"qemu-{architecture} -L {libc} -E LD_LIBRARY_PATH={libraries}:{libc}/lib",
    )


def test_with_portable_arithmetic():
    cmocka_programs_pass(
        "portable",
        TEST_CFLAGS="-DSHAPEC_PORTABLE",
        SANITIZE="-fsanitize=undefined -fno-sanitize-recover=all",
    )


def test_for_size_without_messages_and_with_short_enums():
    cmocka_programs_pass("small", TEST_CFLAGS="-Os -DSHAPEC_NO_MESSAGES -fshort-enums")


def test_optimised_by_clang_as_c23():
    cmocka_programs_pass("clang", CC="clang", TEST_CFLAGS="-O2 -std=c2x")
