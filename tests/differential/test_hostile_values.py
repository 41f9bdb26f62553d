"""No count, kind, enum value or number leads a generated function into undefined behaviour."""

import random

import pytest
from batches import run_hostile
from random_schemas import random_schema

from strategies import random_types, schema_text


@pytest.mark.parametrize("seed", range(2))
def test_every_function_of_every_kind_of_type_survives(tmp_path, seed):
    names = run_hostile(tmp_path, schema_text(random_types(random.Random(seed), 14)), 300)
    for part in ("_get_", "_set_", "_validate", "_equal", "_hash", "_clone", "_to_yaml"):
        assert any(part in name for name in names)


def test_functions_and_relations_survive(tmp_path):
    names = run_hostile(tmp_path, random_schema(random.Random(0), 40), 300)
    assert sum("_fn" in name for name in names) >= 35
