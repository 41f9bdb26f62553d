"""The promise holds for schemas at the language's limits, and for ones that no value can meet."""

import pytest

from chains import chain
from promise import keep


def struct(fields, rest=""):
    return f"types: {{s: {{fields: {{{fields}}}, {rest}}}}}"


POINTER = "{type: PREVIOUS, view: true}"
NUMBERS = ", ".join(map(str, range(0, 14_000, 7)))
EXTREMES = {
    "deepest by value": chain("types", 64, "{fields: {a: u8}}", "{fields: {x: PREVIOUS}}"),
    "pointers that double": chain(
        "types", 40, "{fields: {}}", f"{{fields: {{x: {POINTER}, y: {POINTER}}}}}"
    ),
    "deepest default": chain(
        "types", 32, "{fields: {}}", "{fields: {x: {type: list(PREVIOUS), default: [{}]}}}"
    ),
    "deepest calls": chain(
        "functions", 32, "{returns: u64, value: 1}", "{returns: u64, value: PREVIOUS() + 1}"
    ),
    "largest inline": struct("a: {type: list(dim), size: 32768}"),
    "too large to make": struct("a: {type: list(u8), min_size: 4000000000000}"),
    "fullest count": struct("n: {type: u16, min: 65535, max: 65535}, a: {type: list(u8), size: n}"),
    "longest names": struct(f'{"f" * 255}: u8, "' + "\\x01" * 255 + '": u8'),
    "long message": struct("a: u8", f"invariants: [{{rule: a > 0, message: {'m' * 6000}}}]"),
    "long rule": struct("a: string", f"invariants: ['a != \"{'m' * 4500}\"']"),
    "long example": struct("a: list(u32)", f"examples: {{valid: [{{a: [{NUMBERS}]}}]}}"),
    "long one_of": struct(f"a: {{type: u32, one_of: [{NUMBERS}]}}"),
    "long inline text": struct(f"a: {{type: string, size: 5000, default: {'x' * 5000}}}"),
    "one value each": struct(
        "a: {type: dim, max: 0}, b: {type: u8, min: 255}, c: {type: i8, max: -128}, "
        "d: {type: f64, min: .inf}, e: {type: f32, min: -0.0, max: 0.0}"
    ),
    "no valid value": struct("a: u8", "invariants: [a > 300]"),
    "no rules": struct("", "invariants: [], relations: {r: {rules: [], examples: [{}]}}"),
    "a receiver that C cannot hold": struct(
        "t: {type: string, max_size: 2}",
        "functions: {f: {returns: u8, value: 1, "
        "examples: [{self: {t: abc}, fails: OUT_OF_RANGE}]}}",
    ),
    "examples of every form": struct(
        "a: bytes, b: {type: u8, optional: true}",
        "examples: {valid: [{a: !!binary /w==}, {<<: {a: x}, b: }, {a: 'null'}], "
        "invalid: [{a: x, a: y}, 3, ~, [], {a: !!binary '*'}, {[1]: 2}, {a: x, b: 010}]}",
    ),
}


@pytest.mark.parametrize("name", EXTREMES)
def test_an_extreme_schema(tmp_path, name):
    keep(tmp_path, EXTREMES[name])
