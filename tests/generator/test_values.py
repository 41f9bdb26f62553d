"""Loading and writing values in Python, and `shapec validate`."""

import json
import resource
import struct
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shapec.evaluate.document import load_document
from shapec.evaluate.dump import dump_type
from shapec.evaluate.failure import Failure
from shapec.evaluate.floats import format_float, read_f32, to_f32
from shapec.evaluate.validation import validate_type
from shapec.faults import FaultError, Source
from shapec.model.types import BUILTINS, Compound
from strategies import model_of, random_value, schema_text, schemas
from support import shapec, write_files

SCHEMA = """
types:
  mode: {values: [fast, "no"]}
  pair:
    fields:
      n: {type: u8, max: 2}
      a: {type: list(u8), size: n}
      b: {type: list(u8), size: n, default: [7]}
  shape: {transparent: true, fields: {dims: list(dim)}}
  choice: {variants: {none: void, int: i8, named: map(choice), shape: shape}}
  box:
    fields:
      width: {type: u32, min: 1}
      label: {type: string, max_size: 3, optional: true}
      mode: {type: mode, default: fast}
    invariants: [width != 13]
"""


@pytest.fixture(scope="module")
def types():
    return {**BUILTINS, **model_of(SCHEMA).types}


def verdict(kind, text):
    try:
        return dump_type(kind, load_document(kind, Source("", text.encode())))
    except FaultError as error:
        place, message, *_ = error.faults[0]
        return f"{place.line}:{place.column}: {message}"


@pytest.mark.parametrize(
    ("name", "text", "written"),
    [
        *[("u8", text, "31") for text in ("31", "+31", "'31'", "0x1F", "0X1f", "31.0", "3.1e1")],
        ("u64", "18446744073709551615.0", "18446744073709551615"),
        ("i64", "-0x8000000000000000", "-9223372036854775808"),
        *[("dim", text, "unknown") for text in ("unknown", "null", "~", "", "-1")],
        *[("bool", text, "true") for text in ("true", "YES", "oN", "'True'")],
        ("f64", "1e-5", "1.0e-05"),
        ("f64", "-0", "-0.0"),
        ("f64", "-.INF", "-.inf"),
        ("f32", "0.1", "0.1"),
        ("f32", "16777217.000000001", "16777218.0"),
        ("f32", "3.4028235677973366e38", "3.4028235e+38"),
        *[("string", text, f'"{text}"') for text in ("no", "1.10", "010", "2020-01-01", "Null")],
        ("string", "!!str null", '"null"'),
        ("bytes", "!!binary |\n  /w\n  ==", '!!binary "/w=="'),
        ("bytes", "!!binary YQA=", '"a\\x00"'),
        ("mode", "no", '"no"'),
        ("box", "{label: ~, width: 2}", "{width: 2, mode: fast}"),
        ("pair", "a: [1]", "{a: [1], b: [7]}"),
        ("choice", "none:", "none"),
        ("choice", '{"named": {"b": "none", "a": {"int": 1}}}', "{named: {a: {int: 1}, b: none}}"),
        ("shape", "[1, ~]", "[1, unknown]"),
    ],
)
def test_a_scalar_is_read_by_the_type_that_is_expected(types, name, text, written):
    assert verdict(types[name], text) == written


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("u8", "010", '1:1: "010" has a leading zero, which could mean octal [INVALID]'),
        ("u8", "0.5", '1:1: must be an integer, is "0.5" [WRONG_KIND]'),
        ("u8", "1_0", '1:1: must be an integer, is "1_0" [WRONG_KIND]'),
        ("u8", "٣", '1:1: must be an integer, is "٣" [WRONG_KIND]'),
        ("u8", "-1", '1:1: "-1" does not fit u8 [OVERFLOW]'),
        ("u64", "1e999999999999", '1:1: "1e999999999999" does not fit u64 [OVERFLOW]'),
        ("dim", "-2", "1:1: must be at least 0 or unknown, is -2 [INVALID]"),
        ("f32", "1e39", '1:1: "1e39" does not fit f32 [OVERFLOW]'),
        ("f64", "1,5", '1:1: must be a number, is "1,5" [WRONG_KIND]'),
        ("string", "null", "1:1: must be text, is null [WRONG_KIND]"),
        ("string", "!!binary YQ==", "1:1: must be text, is binary data [WRONG_KIND]"),
        ("bytes", "!!binary YQ=", '1:1: "YQ=" is not base64 [INVALID]'),
        ("box", "", "1:1: must be a mapping, is null [WRONG_KIND]"),
        ("box", "{}", "1:1: width: is required [MISSING]"),
        ("box", "width: 0", "1:8: width: must be at least 1, is 0 [INVALID]"),
        ("box", "width: 13", "1:1: width != 13 does not hold (width = 13) [INVALID]"),
        ("box", "width: 1\nwidth: 2", '2:1: the key "width" is repeated [INVALID]'),
        ("box", "label: éé", "1:8: label: must have length at most 3, has 4 [OUT_OF_RANGE]"),
        ("box", "width: 0\nx: *a", '2:4: the alias "a" has no anchor before it [SYNTAX]'),
        ("pair", "n: 1", '1:1: pair has no field "n" [INVALID]'),
        ("pair", "a: [1, 2]", "1:1: b: must have length 2, has 1 [INVALID]"),
        ("pair", "a: [1, 2, 3]", "1:11: a: must have length at most 2, has more [OUT_OF_RANGE]"),
        ("choice", "{}", "1:1: choice takes one variant, but has none [INVALID]"),
        (
            "choice",
            "{int: 1, x: 2}",
            '1:10: choice takes one variant, but "x" is a second [INVALID]',
        ),
        ("choice", "int", '1:1: must be a mapping, is "int" [WRONG_KIND]'),
        (
            "choice",
            "named: {T: {shape: [1, x]}}",
            '1:24: named["T"].shape.dims[1]: must be an integer or unknown, is "x" [WRONG_KIND]',
        ),
    ],
)
def test_a_fault_has_a_place_a_path_a_cause_and_a_status(types, name, text, fault):
    assert verdict(types[name], text) == fault


def test_a_count_past_its_max_is_out_of_range(types):
    with pytest.raises(Failure) as caught:
        validate_type(types["pair"], {"n": 3, "a": (1, 2, 3), "b": (1, 2, 3)})
    assert caught.value.status == "OUT_OF_RANGE"


def f32_of(bits):
    return struct.unpack("<f", struct.pack("<I", bits))[0]


@given(st.integers(0, 0x7F7FFFFE), st.sampled_from([-1, 0, 1]))
def test_an_f32_is_rounded_once_from_its_text(bits, side):
    below, above = f32_of(bits), f32_of(bits + 1)
    halfway = (Fraction(below) + Fraction(above)) / 2
    text = f"{int(halfway * 10**200) + side}e-200"
    assert read_f32(text) == (above if side > 0 or (side == 0 and bits % 2) else below)


def test_an_f32_is_rounded_once_from_an_integer():
    assert to_f32(2**63 + 2**39 + 1) == 2**63 + 2**40


@given(st.floats(width=32, allow_nan=False))
def test_an_f32_comes_back_from_its_text(value):
    assert repr(read_f32(format_float(value, single=True))) == repr(value)


@settings(max_examples=40)
@given(schemas(), st.randoms(use_true_random=True))
def test_what_is_written_loads_as_the_same_value(types, rng):
    for kind in model_of(schema_text(types)).types.values():
        if isinstance(kind, Compound):
            value = random_value(rng, kind)
            validate_type(kind, value)
            loaded = load_document(kind, Source("", dump_type(kind, value).encode()))
            assert repr(loaded) == repr(value)


def validate(folder, name, files, *paths, **options):
    write_files(folder, {"s.yaml": SCHEMA, **files})
    return shapec("validate", "s.yaml", "--type", name, *(paths or files), cwd=folder, **options)


def test_validate_prints_each_value_on_a_line(tmp_path):
    files = {"a.json": json.dumps({"width": 1, "label": "é"}, indent="\t")}
    result = validate(tmp_path, "box", files, "a.json", "-", stdin="width: 2")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == '{width: 1, label: "é", mode: fast}\n{width: 2, mode: fast}\n'


def test_validate_reports_every_faulty_file(tmp_path):
    result = validate(tmp_path, "box", {"a": "widht: 1", "b": "width: 1", "c": "mode: fsat"})
    assert (result.returncode, result.stdout) == (1, "{width: 1, mode: fast}\n")
    assert result.stderr == (
        'a:1:1: error: box has no field "widht" [INVALID]\n'
        "    1 | widht: 1\n"
        '      | ^^^^^ did you mean "width"?\n'
        'c:1:7: error: mode: "fsat" is not a mode [INVALID]\n'
        "    1 | mode: fsat\n"
        '      |       ^^^^ did you mean "fast"?\n'
    )


def test_validate_reports_an_unreadable_file_and_judges_the_rest(tmp_path):
    files = {"good": "width: 1", "bad": "widht: 1"}
    result = validate(tmp_path, "box", files, "gone", "good")
    assert (result.returncode, result.stdout) == (1, "{width: 1, mode: fast}\n")
    assert result.stderr == "shapec: error: cannot read gone: No such file or directory\n"
    both = validate(tmp_path, "box", files, "gone", "bad").stderr
    assert both.startswith(result.stderr + "bad:1:1: error: ")


_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60))
_MERGES = "- &m0 {k0: 1}\n" + "".join(
    f"- &m{i + 1} {{<<: *m{i}, k{i + 1}: 1}}\n" for i in range(50000)
)
HOSTILE = {
    "flow": ("[" * 100_000, "64 deep"),
    "mappings": ("{a: " * 100_000, "64 deep"),
    "block": ("- " * 100_000, "64 deep"),
    "anchored": ("&a [" * 100_000, "64 deep"),
    "bomb": (_BOMB, "100-fold"),
    "merges": (_MERGES, "100-fold"),
    "ancestor": ("&a {named: {k: *a}}", "inside its own anchor"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_text_past_a_limit_is_refused_in_bounded_memory(tmp_path, name):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    text, cause = HOSTILE[name]
    as_value = validate(tmp_path, "choice", {"v.yaml": text}, preexec_fn=cap)
    as_schema = shapec("check", "v.yaml", cwd=tmp_path, preexec_fn=cap)
    for result in (as_value, as_schema):
        assert result.returncode == 1
        assert cause in result.stderr
