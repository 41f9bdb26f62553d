"""Each function in semantics/ pins one rule of the language, with answers worked out apart from it.

`shapec generate` runs the examples in the evaluator, and its cmocka program runs them in C.
"""

from pathlib import Path

import pytest

import support

SCHEMAS = sorted(Path(__file__).with_name("semantics").glob("*.yaml"))


@pytest.mark.parametrize("schema", SCHEMAS, ids=lambda path: path.stem)
def test_the_evaluator_and_c_give_each_example_its_answer(schema, tmp_path):
    out = support.generate(tmp_path, [schema], "--tests")
    tests = out / "tests" / f"{schema.stem}.test.c"
    result = support.run(support.compile_c(out, tests, libs=("-lyaml", "-lcmocka")))
    functions = [
        line.strip(" :")
        for line in schema.read_text(encoding="utf-8").partition("\nfunctions:\n")[2].splitlines()
        if line[:2] == "  " and line[2] != " "
    ]
    assert functions
    assert all(name in result.stdout for name in functions)
