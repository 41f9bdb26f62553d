"""Files of values as people keep them: JSON, block style, renames, strays and shorthands."""

import json
import resource
import sys

import pytest

from shapec.evaluate.document import load_document
from shapec.evaluate.dump import dump_type
from shapec.faults import FaultError, Source
from strategies import model_of
from support import ROOT, run, run_c, shapec, write_files

SCHEMA = """
types:
  act: {values: {relu: , gelu: {was: [gelu_new]}}}
  init: {variants: {zeros: {type: void, was: [none]}, seed: {type: u8, was: [rng]}}}
  log: {fields: {level: {type: u8, default: 2}, file: {type: string, optional: true}}}
  net:
    unknown_keys: ignore
    fields:
      width: {type: u8, default: 1, was: [n_embd, dim]}
      act: {type: act, optional: true}
      init: {type: init, optional: true}
      kernel: {type: list(u8), size: 2, min: 1, broadcast: true, optional: true}
      eos: {type: list(u8), broadcast: true, optional: true}
      logs: {type: list(log), broadcast: true, optional: true}
      key: {type: bytes, optional: true}
      gain: {type: f32, optional: true}
"""


@pytest.fixture(scope="module")
def net():
    return model_of(SCHEMA).types["net"]


def verdict(kind, text):
    try:
        return dump_type(kind, load_document(kind, Source("", text.encode())))
    except FaultError as error:
        place, message, hint, _ = error.faults[0]
        return f"{place.line}:{place.column}: {message} {hint}".strip()


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("# nothing\n", "{width: 1}"),
        ("other: [{a: 1}]\nwidth: 2", "{width: 2}"),
        ("{dim: 3, act: gelu_new, init: none}", "{width: 3, act: gelu, init: zeros}"),
        ("{<<: {n_embd: 3}, width: 4, init: {rng: 1}}", "{width: 4, init: {seed: 1}}"),
        ("{kernel: 3, eos: 2}", "{width: 1, kernel: [3, 3], eos: [2]}"),
        ("{logs: {file: NULL}, eos: NULL}", "{width: 1, logs: [{level: 2}]}"),
        (
            "{logs: [~], key: [0x61], gain: 'NaN'}",
            "{width: 1, logs: [{level: 2}], key: a, gain: .nan}",
        ),
        (
            "{width: 1, dim: 2}",
            '1:12: the key "width" is repeated [INVALID] "dim" is a former name of it',
        ),
        ("kernel: 0", "1:9: kernel[0]: must be at least 1, is 0 [INVALID]"),
        ("kernel: [3]", "1:9: kernel: must have length 2, has 1 [INVALID]"),
        ("logs: {other: 1}", '1:8: logs[0]: log has no field "other" [INVALID]'),
    ],
)
def test_renames_strays_and_shorthands(net, text, written):
    assert verdict(net, text) == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("key: 0xDEADBEEF", "is ambiguous"),
        ("width: 2 // wide", "a comment starts with #"),
        ('{"a": "\\ud83d\\ude00"}', "--from json, and in C call T_from_json"),
        ('{"gain": Infinity}', "--from json, and in C call T_from_json"),
        ("other: " + "[" * 64 + "]" * 64, "nest more than 64 deep"),
    ],
)
def test_the_cause_is_named(net, text, cause):
    assert cause in verdict(net, text)


def test_what_a_schema_held_before_these_forms_loaded_means_the_same():
    types = model_of("""
types:
  note: {fields: {text: {type: string, optional: true}, sizes: list(u8)}}
  t:
    fields:
      key: {type: bytes, one_of: [0xAB, x], default: 0xAB}
      notes: {type: list(note), default: [{text: NULL, sizes: []}, {text: !!null "", sizes: []}]}
      gain: {type: f32, default: 0}
    examples:
      valid: [{key: 0xAB}]
      invalid: [{notes: null}, {key: [120]}, {gain: "NaN"}, null, {key: z}]
""").types
    assert verdict(types["t"], "{}") == (
        '{key: "0xAB", notes: [{text: "NULL", sizes: []}, {text: "", sizes: []}], gain: 0.0}'
    )
    assert [example.yaml for example in types["t"].valid] == ['{key: "0xAB"}']
    assert [example.yaml for example in types["t"].invalid] == ["{key: z}"]


def test_a_schemas_own_values_may_use_each_form():
    fields = model_of(
        SCHEMA
        + """
  t: {fields: {net: {type: net, default: {dim: k, kernel: k, key: [k], other: 1}}}}
constants: {k: 97}
"""
    ).types["t"]
    assert verdict(fields, "") == "{net: {width: 97, kernel: [97, 97], key: a}}"


def validate(folder, *args, **options):
    write_files(folder, {"app.yaml": SCHEMA})
    return shapec("validate", "app.yaml", "--type", "net", *args, cwd=folder, **options)


def test_validate_and_embed_read_json_by_its_name(tmp_path):
    text = "\t" + json.dumps({"key": "\U0001f600", "gain": float("-inf"), "k" * 2000: 1})
    write_files(tmp_path, {"v.json": text, "bad.JSON": '{"width": 1,}'})
    expected = '{"width": 1, "key": "\U0001f600", "gain": "-Infinity"}\n'
    assert validate(tmp_path, "v.json", "--to", "json").stdout == expected
    assert validate(tmp_path, "-", "--from", "json", "--to", "json", stdin=text).stdout == expected
    assert "1:12: error: JSON allows no trailing comma" in validate(tmp_path, "bad.JSON").stderr
    embed = "embed app.yaml --type net --name v v.json -o v.c"
    shapec(*embed.split(), cwd=tmp_path, check=True)
    assert "SHAPEC_INFINITY" in (tmp_path / "v.c").read_text()


def test_block_style_puts_a_mark_between_files(tmp_path):
    write_files(tmp_path, {"a.yaml": "{logs: {file: y}, eos: []}", "b.yaml": ""})
    assert validate(tmp_path, "a.yaml", "b.yaml", "--to", "block").stdout == (
        'width: 1\neos: []\nlogs:\n  - level: 2\n    file: "y"\n---\nwidth: 1\n'
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_running_out_of_memory_gives_the_remedy(tmp_path):
    write_files(tmp_path, {"v.yaml": f"eos: [{'1,' * 1_000_000}]"})
    done = validate(
        tmp_path,
        "v.yaml",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 26,) * 2),
    )
    assert done.returncode == 1
    assert "out of memory" in done.stderr
    assert "raise the limit" in done.stderr


def test_a_pyyaml_without_libyaml_gives_the_remedy():
    program = "import sys; sys.modules['yaml._yaml'] = None; from shapec import cli; cli.run()"
    env = {"PYTHONPATH": ROOT / "generator"}
    done = run(sys.executable, "-c", program, "check", "loco_ops.yaml", env=env, check=False)
    assert done.returncode == 1
    assert "C extension" in done.stderr
    assert "pip install" in done.stderr


def test_a_schemas_own_names_win_over_the_json_functions(tmp_path):
    schema = """
types:
  a:
    fields: {to_json: u8}
    functions: {to_json: {returns: u8, value: "7"}}
  a_get: {fields: {}}
  b: {fields: {}}
  b_from_json: {values: [x]}
functions:
  b_to_json: {returns: u8, value: "8"}
"""
    program = """
#include "t.gen.h"
#include <stdio.h>

int main(void)
{
    t_b_from_json x = T_B_FROM_JSON_X;
    uint8_t seven, eight;
    t_a a;

    if (t_a_from_json(&a, "{\\"to_json\\": 6}", 14, NULL, NULL) ||
        t_a_to_json(&seven, &a, NULL) || t_b_to_json(&eight, NULL))
        return 1;
    return printf("%d %d %d %d", t_a_get_to_json(&a), seven, eight, (int)x) < 0;
}
"""
    assert run_c(tmp_path, schema, program) == "6 7 8 0"
