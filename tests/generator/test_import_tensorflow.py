"""`shapec import tensorflow`, on operator lists of our own."""

import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from shapec import cli
from shapec.importers.draft import first_sentence
from support import need, run, run_c, write_files

need(find_spec("tensorboard"), "the tensorboard package")

OPERATORS = Path(__file__).with_name("operators.pbtxt").read_text()


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def attempt(text, *options, output="t.yaml"):
    write_files(".", {"ops.pbtxt": text})
    return cli.main(["import", "tensorflow", "ops.pbtxt", "-o", output, *options])


def imported(text, *options):
    """The schema's text, which `shapec check` has passed."""
    assert attempt(text, *options) == 0
    assert cli.main(["check", "t.yaml"]) == 0
    return Path("t.yaml").read_text(encoding="utf-8")


def types_of(text, *options):
    return yaml.safe_load(imported(text, *options))["types"]


def with_attr(attr):
    return f'op {{ name: "A" attr {{ name: "x" {attr} }} }}'


def test_the_schema_reads_as_one_written_by_hand():
    assert EXPECTED in imported(OPERATORS)


EXPECTED = r"""
prefix: tf
doc: Attributes of TensorFlow's operators.
imports: [loco_attr.yaml]

types:
  Print_encoding:
    values: ["", UTF-8, "no"]

  padding:
    values: [VALID, SAME]

  If:
    fields:
      branch: cop_call
      shapes: {type: list(partial_shape), default: []}
      like: {type: partial_shape, default: {dims: [unknown, 3]}}
      any: {type: partial_shape, default: {}}

  NoOp:
    fields: {}

  OldWindow:
    doc: Deprecated since GraphDef version 7. Use Window.
    fields:
      padding: padding

  Print:
    doc: Prints text.
    fields:
      template: {type: bytes, default: "%s\x00"}
      "on": {type: bool, default: false}
      encoding: {type: Print_encoding, default: ""}
      colour: {type: tensor, default: {dtype: uint8, shape: [3], content: !!binary "AP//"}}

  Window:
    doc: Slides a window over its input.
    fields:
      T: {type: data_type, one_of: [half, float], default: float}
      strides: {type: list(i64), min_size: 2, doc: "The steps, e.g. `[1. 2]`, one: for each axis."}
      padding: padding
      min: {type: f32, default: -.inf}
      max: {type: f32, default: 1.0e-05}
      axis: {type: i64, min: -1, default: -1}

  op:
    doc: An operator, with its attributes.
    variants:
      If: If
      NoOp: NoOp
      OldWindow: OldWindow
      Print: Print
      Window: Window
"""


def test_nodes_load_through_the_generated_c(tmp_path):
    source = r"""
        #include "t.gen.h"
        #include <stdio.h>
        #include <string.h>

        int main(void)
        {
            char text[400];
            while (fgets(text, sizeof text, stdin)) {
                shapec_arena arena = shapec_arena_heap();
                shapec_error err;
                tf_op op;
                if (tf_op_from_yaml(&op, text, strlen(text), &arena, &err))
                    shapec_error_format(&err, text, sizeof text);
                else
                    tf_op_to_yaml(&op, text, sizeof text);
                puts(text);
                shapec_arena_free(&arena);
            }
            return tf_Print_get_on(&(tf_Print)TF_PRINT_INIT);
        }
    """
    nodes = {
        "{Window: {strides: [1, 2], padding: SAME}}": (
            "{Window: {T: float, strides: [1, 2], padding: SAME, min: -.inf, max: 1.0e-05, "
            "axis: -1}}"
        ),
        "{Print: {encoding: UTF-8}}": (
            '{Print: {template: "%s\\x00", "on": false, encoding: UTF-8, '
            'colour: {dtype: uint8, shape: [3], content: !!binary "AP//"}}}'
        ),
        "{NoOp: {}}": "{NoOp: {}}",
        "{Windo: {}}": '1:2: op has no variant "Windo"; did you mean "Window"?',
        "{If: {}}": "1:6: If.branch: is required",
        "{Window: {T: int8}}": "1:14: Window.T: must be one of [half, float], is int8",
        "{Window: {strides: [1]}}": "1:20: Window.strides: must have length at least 2, has 1",
    }
    printed = run_c(tmp_path, imported(OPERATORS), source, stdin="\n".join(nodes))
    assert printed.splitlines() == list(nodes.values())


def test_ops_takes_only_those_operators_and_what_they_use():
    schema = yaml.safe_load(imported(OPERATORS, "--ops", "OldWindow,NoOp", "--prefix", "my"))
    assert schema["prefix"] == "my"
    assert "imports" not in schema
    assert list(schema["types"]) == ["padding", "NoOp", "OldWindow", "op"]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("  ", "\t").rstrip(),
        lambda text: "\nop {".join(["", *reversed(text.split("\nop {")[1:])]),
    ],
    ids=["crlf", "byte-order mark", "tabs", "another order"],
)
def test_how_the_file_was_saved_changes_nothing(resave):
    assert imported(resave(OPERATORS)) == imported(OPERATORS)


@pytest.mark.parametrize(
    ("attr", "default"),
    [
        (
            '"list(string)" default_value { list { s: ["\\377", "1e3", "a, b"] } }',
            [b"\xff", "1e3", "a, b"],
        ),
        ('"float" default_value { f: 0.1 }', 0.1),
        ('"shape" default_value { shape {} }', {"dims": []}),
        (
            '"func" default_value { func { name: "f" attr { key: "n" value { list { i: 2 } } } } }',
            {"name": "f", "attrs": {"n": {"int_list": [2]}}},
        ),
        (
            '"tensor" default_value { tensor { dtype: DT_FLOAT tensor_shape {} float_val: -2 } }',
            {"dtype": "float", "shape": [], "content": b"\0\0\0\xc0"},
        ),
        (
            '"tensor" default_value { tensor { dtype: DT_HALF tensor_shape { dim { size: 2 } } } }',
            {"dtype": "half", "shape": [2], "content": "\0\0\0\0"},
        ),
    ],
)
def test_defaults_keep_their_values(attr, default):
    assert types_of(with_attr(f"type: {attr}"))["A"]["fields"]["x"]["default"] == default


@pytest.mark.parametrize(
    ("attr", "remark"),
    [
        ('"type" default_value { type: DT_INVALID }', "The default, invalid, is left out"),
        ('"int" default_value { s: "3" }', 'The default, {s: "3"}, is left out: it is no int.'),
        ('"int" default_value { i: 0 } has_minimum: true minimum: 1', "must be at least 1"),
        (
            '"tensor" default_value { tensor { dtype: DT_STRING string_val: "a" } }',
            "elements of type string have no layout as bytes",
        ),
        (
            '"tensor" default_value {tensor {dtype: DT_INT8 tensor_shape {dim {size: 999999999}}}}',
            "it is larger than 65,536 bytes",
        ),
        (
            '"func" default_value { func { attr { key: "T" value { placeholder: "T" } } } }',
            "a placeholder",
        ),
        ('"type" allowed_values { list { type: [DT_BOOL, DT_BOOL_REF] } }', "data_type: bool_ref."),
        ('"bool" allowed_values { list { b: true } }', "a bool cannot have one"),
        ('"float" has_minimum: true minimum: 2', "The minimum, 2, is left out"),
    ],
)
def test_what_cannot_be_carried_over_is_said_at_its_place(attr, remark):
    text = imported(with_attr(f"type: {attr}"))
    comment = text.partition("    fields:\n")[2].partition("      x:")[0]
    assert remark in " ".join(comment.replace("# ", "").split())
    field = yaml.safe_load(text)["types"]["A"]["fields"]["x"]
    assert ("optional" in field) == ("default_value" in attr)


def test_names_that_would_clash_in_c_are_kept_apart(tmp_path):
    text = """
        op { name: "Abs" } op { name: "ABS" } op { name: "op" } op { name: "Addons>Abs" }
        op { name: "Abs_validate" } op { name: "tensor" attr { name: "t" type: "tensor" } }
        op { name: "Pad"
             attr { name: "a" type: "list(int)" } attr { name: "a_at" type: "int" }
             attr { name: "mode" type: "string"
                    allowed_values { list { s: ["same", "SAME", "a-b", "a_b"] } } } }
    """
    types = types_of(text)
    assert list(types["op"]["variants"]) == sorted(
        ["Abs", "ABS", "op", "Addons>Abs", "Abs_validate", "tensor", "Pad"]
    )
    assert types["Pad"]["fields"]["a_at"] == {"type": "i64", "c_name": "a_at_2"}
    assert types["Pad_mode"]["values"]["SAME"] == {"c_name": "SAME_2"}
    assert types["tensor_2"]["fields"] == {"t": "tensor"}
    run_c(tmp_path, imported(text), '#include "t.gen.h"\nint main(void) { return 0; }\n')


AWKWARD = ["a", "A", "a_", "a-b", "a_b", "has_a", "a_at", "op", "kind", "init", "int", "int_", "no"]
AWKWARD += ["null", "<<", "3x3", "_", "é", "a b", "# a: b", "a\nb", "list", "u8", "name", "self"]
WORDS = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=6).filter(lambda s: "\0" not in s)


@settings(max_examples=40)
@given(
    st.dictionaries(
        WORDS,
        st.tuples(st.text(), st.dictionaries(WORDS, st.lists(WORDS, max_size=4), max_size=4)),
        min_size=1,
        max_size=4,
    )
)
def test_any_names_and_docs_give_a_schema_that_passes_check(operators):
    op_list = import_module("tensorboard.compat.proto.op_def_pb2").OpList()
    for name, (summary, attrs) in operators.items():
        op = op_list.op.add(name=name, summary=summary)
        for attr_name, allowed in attrs.items():
            attr = op.attr.add(name=attr_name, type="list(string)", description=summary)
            attr.allowed_values.list.s.extend(word.encode() for word in allowed)
    types = types_of(str(op_list))
    for name, (summary, attrs) in operators.items():
        variant = types["op"]["variants"][name]
        struct = types[variant if isinstance(variant, str) else variant["type"]]
        assert list(struct["fields"]) == list(attrs)
        assert struct.get("doc", "") == " ".join(summary.split())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('op {\n  nmae: "A"\n}', 'ops.pbtxt:2:3: error: message type "OpDef" has no field named'),
        ('op {\n  name: "A"\n', 'ops.pbtxt:2:9: error: expected "}"'),
        ('op {\n  name: "A\n}', "ops.pbtxt:2:9: error: string missing ending quote"),
        (b'op {\n  name: "\xe9"\n}', "ops.pbtxt:2:10: error: the file is not UTF-8 text"),
        ("op {}".encode("utf-16"), "ops.pbtxt:1:1: error: the file is not UTF-8 text"),
        ("# nothing\n", "ops.pbtxt:1:1: error: the file has no operators"),
        ('node { name: "A" }', "belongs to a graph"),
        ('op { name: "A" }\nop { name: "A" }', '2:4: error: the operator "A" is defined twice'),
        ('op { name: "A" }\nop {}', "ops.pbtxt:2:4: error: this operator has no name"),
        (
            'op { name: "A" input_arg {}\n  attr { name: "x" type: "list(itn)" } }',
            'ops.pbtxt:2:8: error: the attribute "x" has the unknown type "list(itn)"',
        ),
        (with_attr("default_value {" + "func { attr { value {" * 20000), "nest too deeply"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_damaged_file_gets_its_line_and_cause(capsys, text, message):
    assert attempt(text) == 1
    assert message in capsys.readouterr().err
    assert not Path("t.yaml").exists()


@pytest.mark.parametrize(
    ("options", "output", "message"),
    [
        (["--ops", "If,Windwo"], "t.yaml", 'no operator "Windwo" (did you mean "Window"?)'),
        (["--prefix", "my-ops"], "t.yaml", '"my-ops"'),
        ([], "loco_attr.yaml", "needs another name"),
        ([], "ops.pbtxt", "will not overwrite ops.pbtxt"),
    ],
)
def test_a_wrong_option_is_explained(capsys, options, output, message):
    assert attempt(OPERATORS, *options, output=output) == 1
    assert message in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["ops.pbtxt"]


def test_an_edited_schema_is_not_overwritten():
    edited = imported(OPERATORS).replace("min_size: 2", "min_size: 4")
    Path("t.yaml").write_text(edited)
    assert attempt(OPERATORS) == 1
    assert Path("t.yaml").read_text() == edited


@pytest.mark.parametrize(
    ("source", "package"), [(["tensorflow", "ops.pbtxt"], "tensorboard"), (["onnx"], "onnx")]
)
def test_without_its_extra_the_message_has_the_install_command(source, package):
    code = f"import sys; sys.modules['{package}'] = None; import shapec.cli; shapec.cli.run()"
    path = {"PYTHONPATH": Path(cli.__file__).parents[1]}
    result = run(
        sys.executable, "-c", code, "import", *source, "-o", "t.yaml", env=path, check=False
    )
    assert result.returncode == 1
    assert f"shapec[{source[0]}]" in result.stderr
    assert "-m pip install" in result.stderr
    assert result.stderr.split()[-1] == package


@pytest.mark.parametrize(
    ("description", "sentence"),
    [
        ("\n  Adds two\n  tensors. More.", "Adds two tensors."),
        (
            "Scales by 0.5, i.e. halves (see Fig. 2). More.",
            "Scales by 0.5, i.e. halves (see Fig. 2).",
        ),
        ("At least 0.The rest", "At least 0."),
        ("Boolean. Whether to keep it. More.", "Boolean. Whether to keep it."),
        ("Computes this:\n```\ny = x\n```", "Computes this"),
        ("One line<br>Another", "One line"),
    ],
)
def test_a_doc_is_the_first_sentence(description, sentence):
    assert first_sentence(description) == sentence
