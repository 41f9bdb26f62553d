"""The evaluator words a failed expression as generated C does."""

import re

import pytest
from batches import Case, in_c, in_python, targets_of

import support
from shapec.model.types import Function
from strategies import model_of


@pytest.mark.parametrize("name", ["integers", "floats", "lists", "unknowns"])
def test_failed_examples_read_alike(tmp_path, name):
    """C leaves out the operands that it has not at hand, so those are not compared."""
    text = (support.ROOT / f"tests/generator/semantics/{name}.yaml").read_text(encoding="utf-8")
    schema = model_of(text, "t")
    cases = [
        Case(target, example.receiver, example.args)
        for target in targets_of(schema)
        if isinstance(target, Function)
        for example in target.examples
        if example.fails
    ]
    expected, actual = map(in_python, cases), in_c(tmp_path, text, schema, cases)
    words = [
        [re.sub(r"( \(.* = .*\)|, is .*)$", "", x.message) for x in side]
        for side in (expected, actual)
    ]
    assert cases
    assert words[0] == words[1]
