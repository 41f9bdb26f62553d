"""The types and shapes that schema/onnx/ gives, on recorded nodes and on random ones."""

import os
import random
import re

import pytest
from corpus_cases import cases
from onnx_checking import answers, check_node_fault, inferred, is_right, knows, node_model, onnx
from onnx_variations import variations

SCALE = int(os.environ.get("ONNX_SCALE", "1"))  # for a longer run of the random tests


def test_every_recorded_node_is_inferred_or_refused():
    rows = cases("onnx-outputs.jsonl")
    wrong = []
    for row, answer in zip(rows, answers(list(map(node_model, rows))), strict=True):
        if "refuse" in row or isinstance(answer, str):
            is_good = "refuse" in row and isinstance(answer, str)
        else:
            pairs = zip(answer, row["outputs"], strict=True)
            is_good = all(is_right(found, expected) for found, expected in pairs if expected)
        if not is_good:
            wrong.append((row, answer))
    assert wrong == []


def test_every_recorded_window_has_its_shape():
    recorded, rows = cases("window-shapes.jsonl"), []
    for case in recorded:
        shapes = [case["input"]]
        attrs = {key: case[key] for key in ("strides", "dilations", "pads", "auto_pad")}
        if case["op"] == "Conv":
            shapes.append(case["weights"])
            attrs["group"] = case["group"]
        else:
            attrs |= {"kernel_shape": case["kernel"], "ceil_mode": case["ceil_mode"]}
        inputs = [{"type": "float", "shape": shape} for shape in shapes]
        rows.append(
            {"op": case["op"], "opset": 22, "attrs": attrs, "inputs": inputs, "outputs": [{}]}
        )
    found = answers(list(map(node_model, rows)))
    assert found == [[("float", case["output"])] for case in recorded]


def answer_for(op, attrs, *shapes):
    """For a tensor of floats, and then lists of integers whose values are unknown."""
    types = ["float"] + ["int64"] * len(shapes)
    inputs = [{"type": name, "shape": shape} for name, shape in zip(types, shapes, strict=False)]
    row = {"op": op, "opset": 22, "attrs": attrs, "inputs": inputs, "outputs": [{}]}
    return answers([node_model(row)])[0]


@pytest.mark.parametrize("length", [4, 9, 17])
def test_a_list_of_extents_is_too_long_even_past_the_greatest_rank(length):
    image = [1, 1, 4]
    for op, attrs, shapes in [
        ("Tile", {}, [image]),
        ("CenterCropPad", {}, [image]),
        ("MaxUnpool", {"kernel_shape": [2]}, [image, image]),
    ]:
        assert "for each axis" in answer_for(op, attrs, *shapes, [length])


def test_the_attributes_of_col2im_give_its_rank():
    found = answer_for("Col2Im", {"strides": [2, 2]}, [3, 9, 4], [-1], [-1])
    assert found == [("float", [3, -1, -1, -1])]


# Nodes that ONNX's inference refuses, though the specification does not, by a part of its message.
ONNX_IS_TOO_STRICT = (
    r"Number of elements of input 'sizes' \(0\)",  # Resize, where the sizes' values are unknown
    "Either `sizes` or `scales`",  # Resize, where one may be empty
    r"Input 2 \(window\) must have rank 1",  # STFT, where that rank is unknown
    "Pads has incorrect number of values",  # where it takes unknown axes for all axes
    "ParseData type mismatch",  # Pad, with axes of int32
    "MeanVarianceNormalization",  # with the default axes
    "Input to 'Range' op should be scalars",  # vectors of one element, which runtimes take
    r"must have either \[C\] or \[1,C\]",  # StringNormalizer, where the first extent is unknown
)


def onnx_guesses(row):
    """Whether ONNX's inference can give an extent that the specification does not."""
    op, attrs, inputs = row["op"], row["attrs"], row["inputs"]
    is_padded = attrs.get("auto_pad", "NOTSET") != "NOTSET"
    return (
        (op.endswith("Pool") and attrs.get("ceil_mode") and (is_padded or row["opset"] < 22))
        or (op == "ConvTranspose" and ("output_shape" in attrs or is_padded))
        or (op == "Unsqueeze" and row["opset"] < 11 and min(attrs["axes"]) < 0)
        or (op == "Slice" and any(each and "values" not in each for each in inputs[3:]))
        or (op == "Attention" and any(-1 in (each["shape"] or [-1]) for each in inputs if each))
    )


def onnx_verdict(model):
    try:
        return check_node_fault(model) or inferred(model)
    except (onnx.shape_inference.InferenceError, ValueError) as error:
        return str(error)


def agrees(found, expected):
    is_too_wide = len(expected.shape or []) > 8
    return found.type == expected.type and (is_too_wide or knows(found.shape, expected.shape))


def test_random_nodes_agree_with_onnxs_inference():
    rows = list(variations(random.Random(SCALE), cases("onnx-outputs.jsonl"), 10_000 * SCALE))
    models = list(map(node_model, rows))
    wrong, compared, refused = [], 0, 0
    for row, model, answer in zip(rows, models, answers(models), strict=True):
        verdict = onnx_verdict(model)
        if isinstance(answer, str):  # the specification has many rules that ONNX does not check
            refused += isinstance(verdict, str)
        elif isinstance(verdict, str):
            if not re.search("|".join(ONNX_IS_TOO_STRICT), verdict):
                wrong.append((row, verdict))
        elif not onnx_guesses(row):
            compared += 1
            for name, found in zip(model.graph.node[0].output, answer, strict=True):
                if name in verdict and not agrees(found, verdict[name]):
                    wrong.append((row, found, verdict[name]))
    assert wrong == []
    assert compared > 0.6 * len(rows)
    assert refused > 0.1 * len(rows)
