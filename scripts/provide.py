"""`provide.py GROUP...` installs what those groups of `needs.py` lack, and says so first.

Python packages go into a private virtual environment; the rest comes from the system's package
manager. With everything present it is silent, and uses no network.
"""

from __future__ import annotations

import fcntl
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from needs import GENERATOR, GROUPS, Library

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / os.environ.get("VENV", ".venv")
PRIVATE_PYTHON = str(VENV / "bin" / "python")
MARK = VENV / "made-by-provide"  # an environment without it is the user's, and is never removed

INSTALL = {
    "apt-get": "apt-get install -y --no-install-recommends",
    "dnf": "dnf install -y",
    "zypper": "zypper --non-interactive install",
    "pacman": "pacman -S --needed --noconfirm",
    "apk": "apk add",
    "brew": "brew install",
}


def say(text: str) -> None:
    print(text, flush=True)


def succeeds(*command: str | Path, stdin: str = "") -> bool:
    try:
        done = subprocess.run(command, input=stdin.encode(), capture_output=True, check=False)
    except FileNotFoundError:
        return False
    return done.returncode == 0


def package_manager() -> str:
    return next(filter(shutil.which, INSTALL), "")


def install_system(packages: list[str]) -> None:
    manager = package_manager()
    commands = [f"{INSTALL[manager]} {' '.join(packages)}"]
    if manager == "apt-get":
        commands.insert(0, "apt-get -q update")
    needs_root = manager != "brew" and os.geteuid() != 0
    if needs_root:
        commands = [f"sudo {command}" for command in commands]
    advice = f"Run this, then make again:\n    {' && '.join(commands)}"
    if needs_root and not (shutil.which("sudo") and (os.isatty(0) or succeeds("sudo", "-nv"))):
        sys.exit(f"Missing: {', '.join(packages)}. {advice}")
    say(f"Installing {', '.join(packages)} with: {' && '.join(commands)}")
    env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    # One unreachable source fails an update, and need not stop the installation.
    statuses = [subprocess.call(command.split(), env=env) for command in commands]
    if statuses[-1]:
        sys.exit(f"That failed. {advice}")


def links(program: str, *flags: str) -> bool:
    words = ("CC", "cc"), ("CPPFLAGS", ""), ("LDFLAGS", "")
    compiler = [word for name, usual in words for word in shlex.split(os.environ.get(name, usual))]
    with tempfile.TemporaryDirectory() as folder:
        return succeeds(*compiler, "-x", "c", "-", *flags, "-o", f"{folder}/probe", stdin=program)


def provide_libraries(libraries: list[Library]) -> None:
    missing = [library for library in libraries if not links(library.program, library.flag)]
    if not missing:
        return
    if not links("int main(void) { return 0; }\n"):
        sys.exit(f"`{os.environ.get('CC', 'cc')}` cannot build a C program: set CC to a compiler.")
    if manager := package_manager():
        install_system([library.packages[manager] for library in missing])
    if names := [library.name for library in missing if not links(library.program, library.flag)]:
        sys.exit(
            f"The compiler cannot find {' and '.join(names)}. Install the development files, "
            "or name their folders: make CPPFLAGS=-IDIR LDFLAGS=-LDIR"
        )


def provide_debian(packages: list[str]) -> None:
    packages = [name for name in packages if not shutil.which(name)]  # however it was installed
    if not packages:
        return
    if package_manager() != "apt-get":
        say(f"This target uses what Debian packs as: {' '.join(packages)}")
        return
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n", *packages]
    rows = subprocess.run(query, capture_output=True, text=True, check=False).stdout.splitlines()
    if missing := [name for name in packages if f"{name} installed" not in rows]:
        install_system(missing)


def is_met(requirement: str) -> bool:
    """Whether the Python that runs this has the package."""
    name, *bound = re.split("([>=]=)", requirement)
    try:
        version = metadata.version(name)
    except metadata.PackageNotFoundError:
        return False
    if not bound:
        return True
    have, want = ([*map(int, re.findall(r"\d+", text))] for text in (version, bound[1]))
    return have == want if bound[0] == "==" else have >= want


def unmet(requirements: list[str]) -> list[str]:
    if not os.path.exists(PRIVATE_PYTHON):
        return [requirement for requirement in requirements if not is_met(requirement)]
    ask = [PRIVATE_PYTHON, __file__, "--unmet", *requirements]
    return subprocess.check_output(ask, text=True).split()


def drop_stale_venv() -> None:
    """One that another Python made would make `make PYTHON=...` test the wrong one."""
    same = f"import sys; sys.exit(sys.version != {sys.version!r})"
    if MARK.exists() and not succeeds(PRIVATE_PYTHON, "-c", same):
        say(f"Removing {VENV.name}, which another Python made")
        shutil.rmtree(VENV)


def make_venv() -> None:
    # Debian leaves ensurepip out of its Python; the system's pip, if there is one, will do.
    if not find_spec("ensurepip") and not find_spec("pip"):
        if package_manager() != "apt-get":
            sys.exit(f"{sys.executable} has no pip: install it, then make again.")
        install_system([f"python3.{sys.version_info.minor}-venv"])
    command = [sys.executable, "-m", "venv", "--system-site-packages", str(VENV)]
    if not succeeds(sys.executable, "-c", "import ensurepip"):
        command.append("--without-pip")
    if subprocess.call(command):
        sys.exit(f"Cannot make a virtual environment in {VENV}.")
    MARK.touch()


def install_python(wanted: list[str], required: list[str], option: str) -> bool:
    """Installs `wanted`, and whatever of `required` a new environment does not see."""
    if not (missing := unmet(wanted)):
        return True
    say(f"Installing {', '.join(missing)} into {VENV.name}, a private virtual environment")
    is_new = not VENV.exists()
    if not os.path.exists(PRIVATE_PYTHON):
        make_venv()
    pip = [PRIVATE_PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    installed = subprocess.call([*pip, "--retries=2", option, *unmet(wanted + required)]) == 0
    if is_new and not installed:
        shutil.rmtree(VENV)
    return installed


def provide_python(required: list[str], optional: list[str]) -> None:
    drop_stale_venv()
    if not install_python(required, [], "--prefer-binary"):
        sys.exit(
            "That failed. Install them, then make again:\n"
            f"    {shlex.join([sys.executable, '-m', 'pip', 'install', *unmet(required)])}"
        )
    if optional and not install_python(optional, required, "--only-binary=:all:"):
        say(f"Going on without {', '.join(optional)}: the tests that need it will be skipped.")


def main(words: list[str]) -> None:
    if words[0] == "--unmet":
        print(*(requirement for requirement in words[1:] if not is_met(requirement)))
        return
    if sys.hexversion < 0x030A0000:
        sys.exit("shapec needs Python 3.10 or later. Name one: make PYTHON=python3.12")
    groups = [GROUPS[word] for word in words]
    with open(__file__, "rb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # `make -j` may ask for several groups at once
        provide_debian(sorted({name for group in groups for name in group.debian.split()}))
        provide_libraries(
            [*{lib.name: lib for group in groups for lib in group.libraries}.values()]
        )
        provide_python(
            [*GENERATOR.split(), *sorted({r for group in groups for r in group.python.split()})],
            sorted({r for group in groups for r in group.optional_python.split()}),
        )


if __name__ == "__main__":
    main(sys.argv[1:])
