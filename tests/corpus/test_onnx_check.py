"""examples/onnx_check, built outside the checkout and run on real and damaged models."""

import shlex
import shutil
import sys
from importlib import import_module
from importlib.util import find_spec

import pytest
from corpus_cases import cases

from support import ROOT, SANITIZE, SHAPEC, corpus, need, need_tools, run

need(find_spec("onnx"), "the onnx package")
onnx = import_module("onnx")


def build(tmp_path_factory, opset):
    need_tools("make", "protoc-c")
    folder = tmp_path_factory.mktemp("example") / "onnx_check"
    shutil.copytree(ROOT / "examples/onnx_check", folder, ignore=shutil.ignore_patterns("build"))
    settings = {
        "OPSET": opset,
        "PYTHON": shlex.quote(sys.executable),
        "SHAPEC": shlex.join(SHAPEC),
        "CFLAGS": " ".join(["-std=c11 -Wall -Wextra -Wconversion -Werror", *SANITIZE]),
    }
    run("make", "-C", folder, *(f"{name}={value}" for name, value in settings.items()))

    def check(model):
        data = model if isinstance(model, bytes) else model.SerializeToString()
        (folder / "model.onnx").write_bytes(data)
        return run(f"build/onnx_check-{opset}", "model.onnx", cwd=folder, check=False)

    return check


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    return build(tmp_path_factory, 9)


def real_model(name="squeezenet"):
    return onnx.load(corpus(f"models/light_{name}.onnx"))


@pytest.mark.parametrize(("name", "count"), [("squeezenet", 30), ("resnet50", 55)])
def test_shapes_are_those_of_onnxs_own_inference(check, name, count):
    graph = onnx.shape_inference.infer_shapes(real_model(name), strict_mode=True).graph
    shapes = {
        info.name: [dim.dim_value for dim in info.type.tensor_type.shape.dim]
        for info in graph.value_info
    }
    expected = [
        f"{node.op_type} {node.output[0]}: {shapes[node.output[0]]}"
        for node in graph.node
        if node.op_type == "Conv" or node.op_type.endswith("Pool")
    ]
    result = check(real_model(name))
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines() == expected
    assert len(expected) == count


def damage(model, op_type, name, value):
    """Sets, or with None removes, an attribute of the first such node, and gives its name."""
    node = next(node for node in model.graph.node if node.op_type == op_type)
    kept = [each for each in node.attribute if each.name != name]
    del node.attribute[:]
    node.attribute.extend(kept)
    if value is not None:
        node.attribute.append(onnx.helper.make_attribute(name, value))
    return node.name


@pytest.mark.parametrize(
    ("op_type", "name", "value", "message"),
    [
        ("Conv", "stride", [2, 2], 'Conv has no field "stride"; did you mean "strides"?'),
        ("Conv", "group", [1], "Conv.group: must be an integer, is a list"),
        ("MaxPool", "kernel_shape", None, "MaxPool.kernel_shape: is required"),
        ("Conv", "strides", [0, 1], "sliding.stride.vertical: must be at least 1, is 0"),
        ("Conv", "strides", [1, 1, 1], "strides: must have 2 numbers"),
        ("Conv", "pads", [0, -1, 0, 0], "sliding.padding.left: "),
        ("Conv", "group", 2, "input.depth == kernel.depth * group does not hold"),
        ("Conv", "kernel_shape", [5, 5], "kernel_shape: must match the weights"),
        ("Conv", "auto_pad", "SAME", '"SAME" is not a pad_mode'),
        ("MaxPool", "kernel_shape", [300, 3], "the window must fit the padded input"),
        ("Concat", "axis", 4, "does not hold"),
    ],
)
def test_a_damaged_node_is_named_with_its_fault(check, op_type, name, value, message):
    model = real_model()
    node = damage(model, op_type, name, value)
    result = check(model)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert line.startswith(f"model.onnx: node {node}: ")
    assert message in line


def test_all_faults_are_found_in_one_run_subgraphs_included(check):
    model = real_model()
    damage(model, "Conv", "group", 0.5)
    body = onnx.helper.make_graph([onnx.helper.make_node("Rleu", [], [], "inner")], "", [], [])
    model.graph.node.append(onnx.helper.make_node("If", [], [], "outer", then_branch=body))
    _, outer, inner = check(model).stderr.splitlines()
    assert outer == "model.onnx: node outer: If.else_branch: is required"
    assert inner == 'model.onnx: node inner: op has no variant "Rleu"; did you mean "Relu"?'


def test_what_cannot_be_checked_is_refused(check):
    model = real_model()
    truncated = check(model.SerializeToString()[:1000])
    assert (truncated.returncode, truncated.stderr) == (2, "model.onnx: it is no ONNX model\n")
    model.opset_import[0].version = 13
    other_opset = check(model)
    assert other_opset.returncode == 2
    assert "make OPSET=13" in other_opset.stderr


def test_a_newer_opset_has_dilations_and_ceil_mode(tmp_path_factory):
    helper, recorded = onnx.helper, cases("window-shapes.jsonl")
    inputs, nodes = [], []
    for n, case in enumerate(recorded):
        shapes = {f"x{n}": case["input"]}
        attrs = {key: case[key] for key in ("strides", "dilations", "pads", "auto_pad")}
        if case["op"] == "Conv":
            shapes[f"w{n}"], attrs["group"] = case["weights"], case["group"]
        else:
            attrs |= {"kernel_shape": case["kernel"], "ceil_mode": case["ceil_mode"]}
        for name, dims in shapes.items():
            known = [None if dim < 0 else dim for dim in dims]
            inputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, known))
        nodes.append(helper.make_node(case["op"], list(shapes), [f"y{n}"], **attrs))
    graph = helper.make_graph(nodes, "windows", inputs, [])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 22)])
    lines = build(tmp_path_factory, 22)(model).stdout.replace("unknown", "-1").splitlines()
    assert lines == [f"{case['op']} y{n}: {case['output']}" for n, case in enumerate(recorded)]
