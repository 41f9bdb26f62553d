"""The evaluator words a failed expression as generated C does."""

import json

import pytest
from batches import Case, in_c, in_python, targets_of

import support
from shapec.model.types import Function
from strategies import model_of


@pytest.mark.parametrize("name", ["integers", "floats", "lists", "unknowns"])
def test_failed_examples_read_alike(tmp_path, name):
    text = (support.ROOT / f"tests/generator/semantics/{name}.yaml").read_text(encoding="utf-8")
    schema = model_of(text, "t")
    cases = [
        Case(target, example.receiver, example.args)
        for target in targets_of(schema)
        if isinstance(target, Function)
        for example in target.examples
        if example.fails
    ]
    assert cases
    assert in_c(tmp_path, text, schema, cases) == list(map(in_python, cases))


TYPES = """
types:
  row: {fields: {xs: {type: list(u8), max: 200, max_size: 4}}}
  tensor:
    fields: {dims: list(i8)}
    relations: {flat: {rules: [len(dims) == 1]}}
"""
PARAMS = {
    "m": "bool",
    "k": "u64",
    "pads": "list(u8)",
    "inputs": "list(tensor)",
    "d": "dim",
    "name": "string",
}
ARGS = {
    "m": False,
    "k": 100,
    "pads": (0, 3, 0),
    "inputs": ({"dims": (1,)}, {"dims": (2,)}, {"dims": (4, -5)}),
    "d": -1,
    "name": "é".encode() * 30,
}
RULES = {
    "m or all(p == 0 for p in pads)": "does not hold at pads[1] (p = 3)",
    "k > 0 and not any(p > 0 for p in pads)": "does not hold at pads[1] (p = 3)",
    "all(p == 0 for p in pads[1:])": "does not hold at pads[1] (p = 3)",
    "all(len(t.dims) < 2 for t in reversed(inputs))": (
        "does not hold at inputs[2] (len(t.dims) = 2)"
    ),
    "all(t.flat() for t in inputs)": "does not hold at inputs[2]",
    "all(x > 0 for t in inputs for x in t.dims)": "does not hold at inputs[2].dims[1] (x = -5)",
    "all(all(x > 0 for x in t.dims) for t in inputs if len(t.dims) > 1)": (
        "does not hold at inputs[2].dims[1] (x = -5)"
    ),
    "all(p < len(t.dims) for p, t in zip(pads, inputs))": (
        "does not hold at pads[1], inputs[1] (p = 3, len(t.dims) = 1)"
    ),
    "all(pads[i] == 0 for i in range(3))": "does not hold at pads[1] (pads[i] = 3, i = 1)",
    "unique(pads)": "does not hold at pads[2] (item = 0)",
    "m or unique(pads[:3])": "does not hold at pads[2] (item = 0)",
    "unique([len(t.dims) for t in inputs])": "does not hold at inputs[1] (item = 1)",
    "unique([d, d, 2, 2])": "does not hold at [d, d, 2, 2][3] (item = 2)",
    "pads == [0, 4, 1]": "does not hold at pads[1] (left = 3, right = 4)",
    "pads[1:] == pads[:2]": "does not hold at pads[1], pads[0] (left = 3, right = 0)",
    "pads == inputs[2].dims": "does not hold (len(pads) = 3, len(inputs[2].dims) = 2)",
    "all(t.dims == [1] for t in inputs)": (
        "does not hold at inputs[1].dims[0] (left = 2, right = 1)"
    ),
    "0 < k < 10": "does not hold (k = 100)",
    "k > 0 and d - 1 > k": "cannot be decided (k = 100, d = unknown)",
    'name == "a"': f'does not hold (name = "{"é" * 24}...")',
}
FAILING_RULES = {
    "m or all(k // p > 0 for p in pads[1:])": (
        "k // p: division by zero at pads[2] (k = 100, p = 0)"
    ),
    "all(t.dims[0] < 9 and t.dims[1] > 0 for t in inputs)": (
        "t.dims[1]: is outside the list at inputs[0] (length = 1)"
    ),
    "all(k // (x + 5) > 0 for t in inputs for x in t.dims)": (
        "k // (x + 5): division by zero at inputs[2].dims[1] (k = 100, x + 5 = 0)"
    ),
    "all(all(x > 0 for x in t.dims[k // (len(t.dims) - 2):]) for t in inputs)": (
        "k // (len(t.dims) - 2): division by zero at inputs[2] (k = 100, len(t.dims) - 2 = 0)"
    ),
}
VALUES = {
    "row(xs=[p * k for p in pads])": "xs: does not fit u8 at xs[1] (element = 300)",
    "row(xs=[1] + [p * 70 for p in pads])": "xs[2]: must be at most 200, is 210",
    "row(xs=[k // p for p in pads[1:]])": "k // p: division by zero at xs[1] (k = 100, p = 0)",
}


def test_a_failure_shows_the_whole_rule_and_the_element_that_broke_it(tmp_path):
    bodies = [{"requires": [rule], "returns": "u8", "value": "1"} for rule in RULES | FAILING_RULES]
    bodies += [{"returns": "row", "value": value} for value in VALUES]
    functions = {f"f{n}": {"params": PARAMS, **body} for n, body in enumerate(bodies)}
    text = f"{TYPES}functions: {json.dumps(functions)}"
    schema = model_of(text, "t")
    cases = [Case(function, None, ARGS) for function in schema.functions.values()]
    expected = [f"{rule} {words}" for rule, words in RULES.items()]
    expected += [*FAILING_RULES.values(), *VALUES.values()]
    assert [in_python(case).message for case in cases] == expected
    assert [outcome.message for outcome in in_c(tmp_path, text, schema, cases)] == expected


def test_a_long_list_names_its_first_repeat(tmp_path):
    kinds = {"u16": int, "dim": int, "string": b"%d".__mod__, "bytes": b"%d".__mod__}
    functions = {
        f"of_{name}": {
            "params": {"xs": f"list({name})"},
            "requires": ["unique(xs)"],
            "returns": "u8",
            "value": "1",
        }
        for name in kinds
    }
    text = f"functions: {json.dumps(functions)}"
    schema = model_of(text, "t")
    cases, expected = [], []
    for function, make in zip(schema.functions.values(), kinds.values(), strict=True):
        for at in (1, 2, 17, 39):
            numbers = [*range(at, 0, -1), *[1] * (40 - at)]
            cases.append(Case(function, None, {"xs": tuple(map(make, numbers))}))
            item = "1" if make is int else '"1"'
            expected.append(f"unique(xs) does not hold at xs[{at}] (item = {item})")
    assert [in_python(case).message for case in cases] == expected
    assert [outcome.message for outcome in in_c(tmp_path, text, schema, cases)] == expected
