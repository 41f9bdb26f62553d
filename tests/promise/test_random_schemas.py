"""The promise holds for random awkward schemas. For a long run, set PROMISE_SCHEMAS."""

import os
import random

import pytest
from awkward import random_schema

from promise import is_accepted, keep

ATTEMPTS = 20


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROMISE_SCHEMAS", "20"))))
def test_a_random_schema_compiles_and_passes_its_tests(seed, tmp_path):
    rng = random.Random(seed)
    for _ in range(ATTEMPTS):
        text = random_schema(rng)
        if is_accepted(tmp_path, text):
            keep(tmp_path, text)
            return
    pytest.fail("names clash in every schema, so nothing was tested")
