"""The JSON Schemas are valid, pass what shapec accepts, and catch what they can of the rest."""

import contextlib
import json
import random

import jsonschema
import pytest
import yaml

import strategies
import support
from faults.refresh import cases
from shapec.check import load_any_type_named
from shapec.evaluate.document import load_document
from shapec.evaluate.dump import STYLES, dump_type
from shapec.faults import FaultError, Source
from shapec.json_schema.language import language_schema
from shapec.json_schema.value_schema import values_schema
from shapec.model.types import Compound

SCHEMAS = sorted([*support.SCHEMAS.rglob("*.yaml"), *support.ROOT.glob("examples/shape*/*.yaml")])


def validator(schema):
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(json.loads(json.dumps(schema, allow_nan=False)))


@pytest.fixture(scope="module")
def language():
    return validator(language_schema())


@pytest.mark.parametrize("path", SCHEMAS, ids=lambda path: path.name)
def test_the_projects_own_schemas_pass(language, path):
    language.validate(yaml.safe_load(path.read_bytes()))


@pytest.mark.parametrize(
    "name",
    [
        *("file_unknown_key", "type_no_kind", "type_two_kinds", "type_scalar", "flag_not_bool"),
        *("field_misspelt_key", "field_no_type", "variant_default", "alias_optional"),
        *("rule_if_unknown_in_invariant", "function_without_returns", "call_misspelt_status"),
        *("prefix_not_identifier", "field_doc_split", "fields_list", "import_not_list"),
    ],
)
def test_a_fault_of_form_is_caught(language, name):
    assert not language.is_valid(yaml.safe_load(cases()[name].read_bytes()))


@pytest.mark.parametrize("seed", range(25))
def test_random_schemas_and_their_values_pass(language, seed):
    rng = random.Random(seed)
    text = strategies.schema_text(strategies.random_types(rng, 8))
    language.validate(yaml.safe_load(text))
    for kind in strategies.model_of(text).types.values():
        if isinstance(kind, Compound):
            values = validator(values_schema(kind))
            for _ in range(5):
                value = strategies.random_value(rng, kind)
                values.validate(json.loads(dump_type(kind, value, STYLES["json"])))
                written = dump_type(kind, value)
                if "!!binary" not in written:  # which PyYAML makes something that JSON lacks
                    values.validate(yaml.safe_load(written))


@pytest.mark.parametrize(
    ("schema", "name", "value", "is_valid"),
    [
        ("loco_ops", "conv2d", "{group: '0x10', sliding: {ceil_mode: 'off'}}", True),
        ("loco_ops", "conv2d", "{group: 0}", False),
        ("loco_ops", "conv2d", "{group: 4294967296}", False),
        ("loco_ops", "conv2d", "{group: 1.5}", False),
        ("loco_ops", "conv2d", "{group: many}", False),
        ("loco_ops", "conv2d", "{gruop: 1}", False),
        ("loco_ops", "conv2d", "{sliding: {pad_mode: same}}", False),
        ("loco_ops", "pool2d", "{}", False),
        ("loco_ops", "pad_mode", "valid", True),
        ("loco_ops", "pad_mode", "same", False),
        ("loco_tensor", "tensor_shape", "[1, unknown, null, -1]", True),
        ("loco_tensor", "tensor_shape", "[-2]", False),
        ("loco_tensor", "tensor_shape", "[1, 1, 1, 1, 1, 1, 1, 1, 1]", False),
        ("loco_padding", "padding_nd", "{rank: 0, front: [], back: []}", False),
        ("loco_attr", "cop_attr", "{func: {name: no, attrs: {eps: {float: 1e-5}}}}", True),
        ("loco_attr", "cop_attr", "{shape: {dims: null}}", True),
        ("loco_attr", "cop_attr", "{int: 1, float: 1}", False),
        ("loco_attr", "cop_attr", "{}", False),
    ],
)
def test_a_value_gets_shapecs_verdict(schema, name, value, is_valid):
    values = validator(values_schema(load_any_type_named(f"{schema}.yaml", [], name)))
    assert values.is_valid(yaml.safe_load(value)) == is_valid


KEPT = """
types:
  act: {values: {gelu: {was: [gelu_new]}}}
  init: {variants: {zeros: {type: void, was: [none]}, seed: {type: u8, was: [rng]}}}
  log: {fields: {level: {type: u8, default: 2, was: [verbosity]}}}
  net:
    unknown_keys: ignore
    fields:
      width: {type: u8, was: [n_embd]}
      act: {type: act, default: gelu}
      init: {type: init, default: zeros}
      kernel: {type: list(u8), size: 2, min: 1, broadcast: true, default: 1}
      pads: {type: list(u8), min_size: 2, broadcast: true, default: [0, 0]}
      eos: {type: list(u8), broadcast: true, default: []}
      key: {type: bytes, max_size: 2, default: ""}
      log: {type: log, default: {}}
"""


@pytest.mark.parametrize(
    ("pairs", "is_valid"),
    [
        ('"other": {"a": 1}, "act": "gelu_new", "init": "none"', True),
        ('"init": {"rng": 1}, "log": {"verbosity": 1}', True),
        ('"kernel": 3, "eos": 2, "key": [255, 0]', True),
        ('"eos": null, "log": null', True),
        *[(pairs, False) for pairs in ('"width": 2', '"kernel": 0', '"kernel": [3]', '"pads": 1')],
        *[(pairs, False) for pairs in ('"kernel": null', '"key": [256]', '"key": [1, 2, 3]')],
        ('"log": {"level": 1, "verbosity": 1}', False),
        ('"log": {"other": 1}', False),
    ],
)
def test_renames_strays_and_shorthands_get_shapecs_verdict(language, pairs, is_valid):
    language.validate(yaml.safe_load(KEPT))
    net, text = strategies.model_of(KEPT).types["net"], f'{{"n_embd": 1, {pairs}}}'
    assert validator(values_schema(net)).is_valid(json.loads(text)) == is_valid
    with contextlib.nullcontext() if is_valid else pytest.raises(FaultError):
        load_document(net, Source("", text.encode()), as_json=True)
