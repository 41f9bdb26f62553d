import importlib.util
from pathlib import Path

import pytest

import support


@pytest.mark.parametrize("reader", ["yaml", "json"])
def test_the_seeds_and_a_short_seeded_run_find_nothing(tmp_path, reader):
    support.need_tools("clang")
    # By path, since other folders of tests have a run.py too.
    spec = importlib.util.spec_from_file_location("fuzz_run", Path(__file__).with_name("run.py"))
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    assert run.fuzz(tmp_path, reader, "-seed=1", "-runs=100000") == 0
