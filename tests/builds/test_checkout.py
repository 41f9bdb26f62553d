"""`make` in a copy of this repository, in a path with a space, with no corpus beside it."""

import os
import shutil
import sys

import pytest
from trees import edit, touched

from support import ROOT, run, write_files

PARTS = "Makefile generated generator runtime schema scripts shapec templates"
SCHEMA = "types: {stride: {fields: {step: {type: u8, min: 1, default: 1}}}}\n"


@pytest.fixture
def checkout(tmp_path):
    """With one small schema in place of the bundled ones, to be quick."""
    folder = tmp_path / "a checkout"
    folder.mkdir()
    run("cp", "-R", *PARTS.split(), folder, cwd=ROOT)
    shutil.rmtree(folder / "schema")
    write_files(folder, {"schema/first.yaml": SCHEMA})
    return folder


def make(folder, *words, python=sys.executable, **options):
    flags = ["CFLAGS=", "TEST_CFLAGS=", "SANITIZE="]
    return run("make", "-j8", f"PYTHON={python}", *flags, *words, cwd=folder, **options)


def test_make_follows_the_schema_folder_and_then_rests(checkout):
    def remade():
        names = touched(checkout, lambda: make(checkout, env={"PIP_NO_INDEX": 1}), "*.[cho]")
        assert make(checkout, "-q", check=False).returncode == 0
        assert "Nothing to be done" in make(checkout, env={"LC_ALL": "C"}).stdout
        return names

    assert "first.gen.o" in remade()
    assert not (checkout / ".venv").exists()
    assert not [*checkout.glob("generated/loco_*")]

    edit(checkout / "schema/first.yaml", "types", "# A comment.\ntypes")
    assert remade() == set()

    write_files(checkout, {"schema/second.yaml": SCHEMA})
    os.utime(checkout / "schema/second.yaml", (1, 1))  # as when it is moved in
    assert remade() == {"second.gen.h", "second.gen.c", "second.gen.o"}
    assert "second.test" in make(checkout, "test-c").stdout

    (checkout / "generated/first.gen.c").unlink()
    assert remade() == {"first.gen.c", "first.gen.o"}

    (checkout / "schema/second.yaml").unlink()
    assert remade() == set()
    assert not [*checkout.glob("generated/second*")]
    assert "second" not in run("ar", "t", checkout / "build/libloco.a").stdout


def test_stale_output_and_broken_schemas_fail(checkout):
    make(checkout, "generate")
    make(checkout, "fresh")
    edit(checkout / "schema/first.yaml", "u8", "u16")
    assert "+    uint16_t step;" in make(checkout, "fresh", check=False).stdout
    edit(checkout / "schema/first.yaml", "u16", "u17")
    for _ in range(2):
        result = make(checkout, check=False)
        assert result.returncode
        assert "first.yaml:1:" in result.stderr


def test_a_failing_cmocka_program_fails_the_run(checkout):
    write_files(checkout, {"tests/c/test_fails.c": "int main(void) { return 1; }\n"})
    result = make(checkout, "test-c", check=False)
    assert result.returncode
    assert "FAILED: build/sanitized/tests/c/test_fails\n" in result.stdout


def test_a_python_without_the_packages_gets_a_private_environment(checkout, tmp_path):
    # The system site is hidden from the private environment too, lest it find the packages there.
    write_files(tmp_path, {"site/sitecustomize.py": HIDE_PACKAGES})
    env = {"PYTHONPATH": tmp_path / "site"}
    first = make(checkout, "generate", env=env).stdout
    assert first.startswith("Installing Jinja2>=3.0, PyYAML>=5.4 into .venv")
    assert "Installing" not in make(checkout, "generate", env={**env, "PIP_NO_INDEX": 1}).stdout
    run(sys.executable, checkout / "shapec", "check", "first.yaml", env=env)


HIDE_PACKAGES = """
import sys
sys.path[:] = [p for p in sys.path if not p.endswith("-packages") or "a checkout" in p]
"""


@pytest.mark.parametrize(("user", "sudo"), [(0, ""), (1000, "sudo ")])
def test_a_missing_library_is_installed_or_named(user, sudo, checkout, tmp_path):
    """Against a stand-in for apt-get, which makes a stand-in for the compiler see cmocka."""
    tools = {
        "cc": 'case "$*" in *-lcmocka*) [ -e "$0.has-cmocka" ];; esac',
        "apt-get": 'echo "ran $*"; : > "${0%/*}/cc.has-cmocka"',
    }
    for name, script in tools.items():
        write_files(tmp_path, {f"bin/{name}": f"#!{shutil.which('sh')}\n{script}\n"})
        (tmp_path / "bin" / name).chmod(0o755)
    as_user = f"import os, provide; os.geteuid = lambda: {user}; provide.main(['cmocka'])"
    env = {"PATH": tmp_path / "bin", "CC": "cc"}
    result = run(sys.executable, "-c", as_user, cwd=checkout / "scripts", env=env, check=False)

    install = "install -y --no-install-recommends libcmocka-dev"
    command = f"{sudo}apt-get -q update && {sudo}apt-get {install}"
    if sudo:
        assert (result.returncode, result.stdout) == (1, "")
        assert result.stderr.endswith(f"make again:\n    {command}\n")
    else:
        assert result.returncode == 0
        assert result.stdout.splitlines() == [
            f"Installing libcmocka-dev with: {command}",
            "ran -q update",
            f"ran {install}",
        ]
