"""The promise holds for random awkward schemas. For a long run, set PROMISE_SCHEMAS."""

import os
import random

import pytest
from awkward import random_schema

import support
from promise import keep
from shapec.check import load_schemas
from shapec.lower import clashes

support.need_tools("gcc", "g++", "clang", "clang++")

ATTEMPTS = 20


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROMISE_SCHEMAS", "20"))))
def test_a_random_schema_compiles_and_passes_its_tests(seed, tmp_path):
    rng = random.Random(seed)
    for _ in range(ATTEMPTS):
        support.write_files(tmp_path, {"t.yaml": random_schema(rng)})
        if not clashes.find(load_schemas([str(tmp_path / "t.yaml")]).schemas):
            keep(tmp_path, [tmp_path / "t.yaml"])
            return
    pytest.fail("names clash in every schema, so nothing was tested")
