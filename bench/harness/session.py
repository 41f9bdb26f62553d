"""Builds and runs the programs of one group."""

from __future__ import annotations

import os
import resource
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.harness.results import Comparison

ROOT = Path(__file__).resolve().parents[2]
HARNESS = Path(__file__).resolve().parent
CXX = {"gcc": "g++", "clang": "clang++"}

SYSTEM_PYTHON = "/usr/bin/python3"  # the one that Debian's nanopb is packaged for
NANOPB = (SYSTEM_PYTHON, "/usr/bin/nanopb_generator.py", "-q")

Command = Sequence[str | Path]


class BenchError(Exception):
    """A step failed, or two sides gave different answers."""


class Session:
    def __init__(self, group: str, compilers: Sequence[str], only: str, samples: int) -> None:
        self.compilers = compilers
        self.only = only
        self.samples = samples
        self.sources = ROOT / "bench" / group
        self.folder = ROOT / "build" / "bench" / group  # kept after the run, for profiling
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        # As an installed shapec runs: straight from its entry point, with byte code cached.
        self.shapec: Command = [sys.executable, "-m", "shapec"]
        self.env = {**os.environ, "PYTHONPATH": str(ROOT / "generator")}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)

    def call(self, *command: str | Path) -> str:
        """Runs a command in the group's folder, and gives its output."""
        try:
            done = subprocess.run(
                command, cwd=self.folder, env=self.env, capture_output=True, text=True, check=False
            )
        except FileNotFoundError:
            raise BenchError(f"{command[0]} is not installed; `make bench` installs it") from None
        if done.returncode:
            raise BenchError(f"{shlex.join(map(str, command))} failed:\n{done.stderr}")
        return done.stdout

    def generate(self, *schemas: str | Path, yaml: bool = False) -> list[Path]:
        """Generates C into the group's folder, and gives the files to compile."""
        out = self.folder / "generated"
        self.call(*self.shapec, "generate", *schemas, "-o", out)
        return sorted(path for path in out.glob("*.c") if yaml or "yaml" not in path.name)

    def build(self, compiler: str, sources: Sequence[Path], libraries: Sequence[str]) -> Path:
        """Compiles each file by itself at -O2, as a user's build would, and links them."""
        folder = self.folder / compiler
        folder.mkdir(exist_ok=True)
        includes = [f"-I{path}" for path in (HARNESS, self.folder, self.folder / "generated")]
        # Aligned, so that where the linker happens to put a loop does not decide a ratio.
        flags = ["-O2", "-g", "-DNDEBUG", "-falign-functions=64", "-falign-loops=32", *includes]

        def compile_one(source: Path) -> Path:
            is_cxx = source.suffix == ".cc"
            driver = [CXX[compiler], "-std=c++17"] if is_cxx else [compiler, "-std=c11"]
            object_file = folder / f"{source.name}.o"
            self.call(*driver, *flags, "-c", source, "-o", object_file)
            return object_file

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = list(pool.map(compile_one, (HARNESS / "harness.c", *sources)))
        program = folder / "program"
        linker = CXX[compiler] if any(path.suffix == ".cc" for path in sources) else compiler
        self.call(linker, *objects, *libraries, "-lm", "-o", program)
        return program

    def compare_in_c(
        self,
        sources: Sequence[Path],
        targets: Mapping[str, float],
        libraries: Sequence[str] = (),
    ) -> Iterator[Comparison]:
        """Runs a program that calls `bench_compare`. A target's key is a work or a peer."""
        for compiler in self.compilers:
            program = self.build(compiler, sources, libraries)
            for line in self.call(program, self.only, str(self.samples)).splitlines():
                work, peer, *fields = line.split("\t")
                times = [float(field) for field in fields]
                target = targets.get(work, targets.get(peer))
                yield Comparison(work, peer, times[::2], times[1::2], target, compiler)

    def cpu_seconds(self, *command: str | Path) -> float:
        """The processor time that a command and its children take."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.call(*command)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def in_turn(self, *sides: Callable[[], float], samples: int) -> list[list[float]]:
        """Samples each side in turn."""
        turns = [[side() for side in sides] for _ in range(min(samples, self.samples))]
        return [list(column) for column in zip(*turns, strict=True)]
