"""Rewrites the measured parts of docs/benchmarks.md, each of which lies between two comments."""

from __future__ import annotations

import os
import platform
import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from bench.harness.chart import chart
from bench.harness.results import Result
from bench.harness.session import ROOT, SYSTEM_PYTHON, BenchError
from bench.harness.tables import summary, tables


def publish(found: Mapping[str, Sequence[Result]], docs: Path = ROOT / "docs") -> None:
    page = docs / "benchmarks.md"
    text = page.read_text(encoding="utf-8")
    everything = [result for results in found.values() for result in results]
    parts = {name: tables(results) for name, results in found.items()}
    parts |= {"summary": summary(everything), "machine": _machine()}
    for name, part in parts.items():
        before, start, rest = text.partition(f"<!-- measured: {name} -->\n")
        _, end, after = rest.partition("<!-- end -->")
        if not end:
            raise BenchError(f"{page} has no place for {name}")
        text = f"{before}{start}\n{part}\n{end}{after}"
    page.write_text(text, encoding="utf-8")
    (docs / "benchmarks.svg").write_text(chart(everything), encoding="utf-8")


def _machine() -> str:
    cpuinfo = Path("/proc/cpuinfo").read_text()
    # A virtual machine may give one name to processors of several generations.
    cpu = re.search(r"cpu family\s*: (\d+)\n.*\nmodel name\s*: (.*)", cpuinfo)
    processor = f"{cpu[2]} (family {cpu[1]})" if cpu else platform.machine()
    compilers = (
        f"gcc {_output('gcc', '-dumpfullversion')}, clang {_output('clang', '-dumpversion')}"
    )
    return (
        f"Measured with `make bench BENCH=--publish` on {os.cpu_count()} cores of {processor},\n"
        f"under {platform.freedesktop_os_release()['PRETTY_NAME']}, with {compilers} and "
        f"{_output(SYSTEM_PYTHON, '--version')}.\n"
    )


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
