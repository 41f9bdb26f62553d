"""The promise holds where a header declares the types. For a long run, set PROMISE_SCHEMAS."""

import os
import random

import pytest
from awkward import add_behaviour

import foreign
import strategies
import support
from promise import keep
from shapec.model import types as t


def random_schema(rng):
    """The text of a schema, and of its header."""
    types = strategies.random_types(rng, 12, defaults=False, plain_layouts=True)
    strategies.add_defaults(rng, types)
    schema = strategies.model_of(strategies.schema_text(types))
    for name, kind in schema.types.items():
        if isinstance(kind, t.Compound):
            add_behaviour(rng, kind, types[name])
    header = foreign.Header(rng, schema, varied=True).take(types)
    return f"c: {{include: [{foreign.HEADER}]}}\n{strategies.schema_text(types)}", header


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROMISE_SCHEMAS", "20")) // 4))
def test_a_random_extern_schema_compiles_and_passes_its_tests(seed, tmp_path):
    text, header = random_schema(random.Random(seed))
    assert '"extern"' in text
    support.write_files(tmp_path, {f"out/{foreign.HEADER}": header})
    keep(tmp_path, text)
