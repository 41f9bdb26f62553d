"""Debian's Python lacks ensurepip, and often pip too. Both are hidden here to imitate that."""

import shutil
import sys

import pytest

from support import ROOT, run, write_files

HIDE = """
import os, sys
if not os.path.exists(os.environ["INSTALLED"]):
    sys.modules.update(dict.fromkeys(os.environ["HIDDEN"].split()))
"""


@pytest.fixture
def make_venv(tmp_path):
    def without(modules, user, *, has_apt):
        write_files(tmp_path, {"site/sitecustomize.py": HIDE})
        if has_apt:
            stand_in = f'#!{shutil.which("sh")}\necho "ran $*"; : > "$INSTALLED"\n'
            write_files(tmp_path, {"bin/apt-get": stand_in})
            (tmp_path / "bin/apt-get").chmod(0o755)
        env = {
            "PATH": tmp_path / "bin",
            "PYTHONPATH": tmp_path / "site",
            "VENV": tmp_path / "venv",
            "INSTALLED": tmp_path / "installed",
            "HIDDEN": modules,
        }
        code = f"import os, provide; os.geteuid = lambda: {user}; provide.make_venv()"
        return run(sys.executable, "-c", code, cwd=ROOT / "scripts", env=env, check=False)

    return without


def test_with_pip_alone_the_environment_borrows_it(make_venv, tmp_path):
    result = make_venv("ensurepip", 0, has_apt=True)
    assert (result.returncode, result.stdout) == (0, "")
    assert not (tmp_path / "venv/bin/pip").exists()
    assert "include-system-site-packages = true" in (tmp_path / "venv/pyvenv.cfg").read_text()


def test_with_neither_root_gets_debians_package_and_then_a_pip(make_venv, tmp_path):
    result = make_venv("ensurepip pip", 0, has_apt=True)
    assert result.stdout.startswith(f"Installing python3.{sys.version_info.minor}-venv with: ")
    run(tmp_path / "venv/bin/python", "-m", "pip", "--version")


@pytest.mark.parametrize(
    ("has_apt", "advice"),
    [(True, f"python3.{sys.version_info.minor}-venv\n"), (False, "install it, then make again.\n")],
)
def test_with_neither_a_user_is_told_what_to_install(has_apt, advice, make_venv, tmp_path):
    result = make_venv("ensurepip pip", 1000, has_apt=has_apt)
    assert result.returncode == 1
    assert result.stderr.endswith(advice)
    assert not (tmp_path / "venv").exists()
