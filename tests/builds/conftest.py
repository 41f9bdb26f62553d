"""shapec as users get it: installed outside the checkout, under a path with a space."""

import os
import sys

import pytest

from support import ROOT, run


@pytest.fixture(autouse=True)
def _as_in_a_new_shell(monkeypatch):
    """These tests may run under `make`, whose settings are not to reach the builds within."""
    for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "PYTHON", "PYTHONPATH", "VENV"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    """Installs a requirement into a new virtual environment, and gives the `shapec` there."""

    def into_new_venv(requirement):
        venv = tmp_path_factory.mktemp("install") / "a venv"
        run(sys.executable, "-m", "venv", "--without-pip", venv)
        run(sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", requirement)
        return venv / "bin" / "shapec"

    return into_new_venv


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("shapec-*.whl"))


@pytest.fixture(scope="session")
def installed(install, wheel):
    return install(wheel)


@pytest.fixture(scope="session")
def cmake_dir(installed):
    return run(installed, "--cmake-dir").stdout.rstrip("\n")


@pytest.fixture
def _on_path(installed, monkeypatch):
    monkeypatch.setenv("PATH", f"{installed.parent}{os.pathsep}{os.environ['PATH']}")
