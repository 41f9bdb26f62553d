"""The typed trees that expressions become, which the lowering and the evaluator rely on."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shapec.evaluate.failure import Failure
from shapec.evaluate.floats import to_f32
from shapec.evaluate.interpret import call
from shapec.faults import FaultError
from shapec.model import exprs as e
from shapec.model.types import BOOL, F32, F64, I64, U64
from strategies import flow, model_of

SCHEMA = """
constants: {tenth: 0.1}
types:
  mode: {values: [slow, fast]}
  pair:
    fields: {a: u8, b: u8}
  all_kinds:
    fields:
      a: u32
      b: i8
      d: dim
      x: f32
      xs: list(u32)
      ns: list(i8)
      mode: mode
      maybe: {type: u8, optional: true}
      from: u8
      max-size: u8
      3x3: u8
      odd name: {type: u8, c_name: plain}
      \N{MICRO SIGN}: u8
    functions:
      defaulted:
        params:
          at: {type: dim, default: unknown}
          list: {type: list(u8), default: [1, 2]}
          both: {type: pair, default: {a: 1, b: 2}}
        returns: bool
        value: "true"
      f:
        let: {word: '"fast"', it: %s}
        returns: bool
        value: "true"
"""


def tree(text):
    return model_of(SCHEMA % flow(text)).types["all_kinds"].functions["f"].lets[-1].value


def messages(text):
    with pytest.raises(FaultError) as raised:
        tree(text)
    return [fault.message for fault in raised.value.faults]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        *((text, U64) for text in ("a + d", "b % a", "abs(b)", "b & b", "max(a, b)", "sum(xs)")),
        *((text, U64) for text in ("max(ns + [0])", "a if a > 0 else unknown", "ceil_div(a, 2)")),
        *((text, I64) for text in ("a - a", "a % b", "-a", "a * -1", "min(a, b)", "max(ns + xs)")),
        *((text, I64) for text in ("floor(x)", "prod(ns)", "[a, b][0]", "range(b)[0]")),
        *((text, F32) for text in ("f32(a)", "-x", "abs(x)", "min(x, x)", "x if a > 0 else x")),
        *((text, F64) for text in ("x + x", "min(x, 1)", "sum([x])", "[x, a][0]")),
    ],
)
def test_a_result_takes_its_sign_and_width_by_the_rules(text, kind):
    assert tree(text).type is kind


def test_a_chain_is_an_and_whose_parts_have_their_own_text():
    chain = tree("(0) <= (a + 1) < (d)")
    assert [part.text for part in chain.operands] == ["(0) <= (a + 1)", "(a + 1) < (d)"]
    assert chain.operands[0].right is chain.operands[1].left


def test_text_is_on_one_line():
    assert tree("min(\n  a,\n  b\n) >\n 0").text == "min(a, b) > 0"


def test_negated_tests_are_a_not_around_the_plain_ones():
    assert [type(tree(text).operand) for text in ("a not in xs", "maybe is None")] == [
        e.Contains,
        e.Has,
    ]


def test_a_negative_literal_is_one_signed_constant():
    assert tree("-9223372036854775808") == e.Const(I64, "-9223372036854775808", -(2**63))


def test_omitted_arguments_are_their_defaults():
    assert [arg.value for arg in tree("defaulted()").args] == [None, (1, 2), {"a": 1, "b": 2}]


@pytest.mark.parametrize(
    "text",
    [
        "mode == word",
        'mode == ("slow" if a > 0 else word)',
        'mode in ["slow"] + [word][:1]',
        '["slow", word][a] != mode',
        '"fast" in [mode]',
        "mode in [] or mode == unknown",
    ],
)
def test_strings_stand_for_members_through_other_forms(text):
    assert tree(text).type is BOOL


def test_literals_and_constants_are_rounded_for_an_f32():
    rounded = to_f32(0.1)
    assert tree("x <= 0.1").right.value == tree("tenth < x").left.value == rounded
    assert [item.value for item in tree("x in [0.1, 16777217]").items.elements] == [rounded, 2**24]
    assert tree("x < 1e39").right.value == 1e39
    assert tree("x + 0 <= 0.1").right.value == 0.1


def test_an_integer_beside_a_float_is_converted():
    sides = tree("a * x").left, tree("[x, a]").elements[1], tree("a if a > 0 else x").then
    assert [side.op for side in sides] == ["f64"] * 3


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("from_", "from"),
        ("self.max_size", "max-size"),
        ("_3x3", "3x3"),
        ("plain", "odd name"),
        ("\N{MICRO SIGN}", "\N{MICRO SIGN}"),
    ],
)
def test_a_field_with_an_awkward_name_can_be_reached(text, name):
    assert tree(text).field.name == name


def test_each_fault_in_an_expression_is_reported():
    assert messages('aa + bb > 0 and mode in ["x", "y"]') == [
        'unknown name "aa"',
        'unknown name "bb"',
        'mode has no member "x"',
        'mode has no member "y"',
    ]


def test_a_loop_over_a_fault_says_nothing_of_its_variables():
    assert messages("[i + j.k for i, j in nothing if i]") == ['unknown name "nothing"']


_WORDS = """a b d x xs ns mode maybe self word tenth pair defaulted unknown None true 0 1 -1 0.5
    "slow" ( ( ) ) [ [ ] ] , , . : = + - * / // % & << < == and or not in is if else for i min max
    len sum all zip enumerate range known unique ravel f32 index default { } ! ? # \\ ' é 010 1e"""


@given(st.lists(st.sampled_from(_WORDS.split()), min_size=1, max_size=12))
def test_any_text_gives_a_tree_or_a_located_fault(words):
    try:
        assert tree(" ".join(words)).text
    except FaultError as error:
        assert all(fault.place.line > 30 for fault in error.faults)  # noqa: PT017


def test_a_failed_rule_names_its_operands_and_loop_variables():
    schema = model_of("""
        functions:
          f:
            params: {xs: list(u8), limit: u8}
            requires: ["limit > 0 and all(x < 6 // (limit - 1) for x in xs)"]
            returns: bool
            value: "true"
    """)
    with pytest.raises(Failure, match=r"in xs\) does not hold at xs\[1\] \(x = 7, .*limit = 2\)"):
        call(schema.functions["f"], None, {"xs": (1, 7), "limit": 2})
    with pytest.raises(Failure, match=r"6 // \(limit - 1\): division by zero"):
        call(schema.functions["f"], None, {"xs": (1,), "limit": 1})


@pytest.mark.parametrize("name", ["t", "fault"])
def test_the_end_of_a_parameters_name_does_not_stand_for_it(name):
    assert messages(f"min(xs, {name}=0)") == [f'min has no parameter "{name}"']


def test_a_loop_over_strings_beside_an_enum_has_each_checked():
    assert messages('any(mode == m for m in ["fast", "fsat"])') == ['mode has no member "fsat"']
