"""`shapec import onnx`."""

from importlib.util import find_spec

import pytest
import yaml

from support import need, shapec

need(find_spec("onnx"), "the onnx package")


def imported(folder, *options):
    shapec("import", "onnx", "-o", folder / "ops.yaml", *options, check=True)
    return yaml.safe_load((folder / "ops.yaml").read_text())


def test_an_old_opset_has_the_operator_as_it_was_then(tmp_path):
    old = imported(tmp_path, "--opset", 9, "--ops", "Clip,Scaler", "--prefix", "old")
    assert old["prefix"] == "old"
    assert list(old["types"]) == ["Clip", "Scaler", "op"]
    assert list(old["types"]["Clip"]["fields"]) == ["max", "min"]
    assert imported(tmp_path, "--ops", "Clip")["types"]["Clip"]["fields"] == {}


def test_docs_say_what_is_deprecated_and_what_is_serialised(tmp_path):
    types = imported(tmp_path, "--ops", "Scatter,If")["types"]
    assert types["Scatter"]["doc"].startswith("Deprecated since opset 11. Please use ScatterEl")
    assert types["If"]["fields"]["then_branch"]["type"] == "bytes"
    assert types["If"]["fields"]["then_branch"]["doc"].endswith("A serialised GraphProto.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--ops", "Conv,MaxPol"], 'has no operator "MaxPol" (did you mean "MaxPool"?)'),
        (["--opset", 9, "--ops", "Gelu"], 'opset 9 has no operator "Gelu"; it came in 20'),
        (["--opset", 0], "and no opset 0"),
        (["--opset", 999], "and no opset 999"),
    ],
)
def test_a_wrong_choice_is_explained(tmp_path, options, message):
    result = shapec("import", "onnx", "-o", tmp_path / "ops.yaml", *options)
    assert result.returncode == 1
    assert message in result.stderr
    assert not list(tmp_path.iterdir())
