"""Generated C and the evaluator agree on random schemas and values. run.py does this at length."""

from tempfile import TemporaryDirectory

import pytest
from batches import BUILDS, run_batch
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import support

USUAL = {"OK", "INVALID", "OVERFLOW", "UNKNOWN", "OUT_OF_RANGE"}  # a batch without one is too tame


@pytest.mark.filterwarnings("ignore:The recursion limit will not be reset")  # shapec raises it
@pytest.mark.parametrize("build", BUILDS)
@settings(max_examples=2, deadline=None, phases=[Phase.generate])  # a seed cannot be shrunk
@given(seed=st.integers(0, 2**32))
def test_c_and_the_evaluator_agree(build, seed):
    support.need_tools(BUILDS[build]["cc"])
    with TemporaryDirectory() as folder:
        statuses, mismatches = run_batch(folder, f"{build} {seed}", 80, 40, build)
    assert not mismatches, "\n".join(mismatches)
    assert set(statuses) >= USUAL
