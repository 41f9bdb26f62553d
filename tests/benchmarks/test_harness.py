"""The benchmarks' harness reports what it measured, and nothing from sides that disagree."""

import shutil
import sys
from importlib import import_module
from xml.etree import ElementTree as ET

import pytest

from support import ROOT, need_tools

sys.path.append(str(ROOT))
harness = import_module("bench.harness")
page = import_module("bench.harness.page")


def test_sides_that_give_different_answers_stop_the_run(tmp_path):
    need_tools("gcc")
    source = tmp_path / "main.c"
    source.write_text("""
        #include "harness.h"
        BENCH_SIDE(ones, sum += 1)
        BENCH_SIDE(twos, sum += 2)
        void bench_main(void)
        {
            bench_compare("Same", 1, ones, "itself", ones);
            bench_compare("Other", 1, ones, "twos", twos);
        }
    """)
    [same] = harness.Session("harness", ["gcc"], "Same", 3).compare_in_c([source], {"itself": 2})
    assert (same.work, same.target, len(same.ours), len(same.theirs)) == ("Same", 2, 3, 3)
    with pytest.raises(harness.BenchError, match="Other: shapec and twos give different answers"):
        list(harness.Session("harness", ["gcc"], "", 1).compare_in_c([source], {}))


def test_publishing_rewrites_only_the_measured_parts(tmp_path):
    need_tools("gcc", "clang")
    path = tmp_path / "benchmarks.md"
    shutil.copy(ROOT / "docs/benchmarks.md", path)
    after = path.read_text().partition("## YAML")[2]
    for target in (1, 3):
        result = harness.Comparison("a < b", "peer", [1e-9] * 3, [1e-9, 2e-9, 9e-9], target)
        page.publish({"shapes": [result]}, tmp_path)
    missed, row = [line for line in path.read_text().splitlines() if "a < b" in line]
    assert missed == row
    assert "0 of 1 targets are met" in path.read_text()
    cells = [cell.strip().replace("\N{MULTIPLICATION SIGN}", "x") for cell in row.split("|")]
    assert cells[3:7] == ["1.00 ns", "2.00 ns", "2.00x (1.50 to 5.50) **missed**", "3.00x"]
    assert path.read_text().endswith(after)
    assert "a < b" in ET.parse(tmp_path / "benchmarks.svg").getroot().itertext()
