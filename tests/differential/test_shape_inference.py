"""examples/shape_inference, built outside the checkout, against its README and against ONNX."""

import random
import shutil
from importlib import import_module
from importlib.util import find_spec

import pytest
import yaml

import support
from strategies import flow

EXAMPLE = support.ROOT / "examples" / "shape_inference"
OPERATORS = ["Transpose", "Concat", "Reshape", "Squeeze", "Reduce", "Gather", "Slice", "MatMul"]
AS_INPUTS = ["shape", "starts", "ends", "axes", "steps"]  # in ONNX's order


@pytest.fixture(scope="module")
def infer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / EXAMPLE.name
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("build"))
    flags = " ".join([*support.CFLAGS, *support.SANITIZE])
    support.run("make", "-C", folder, f"SHAPEC={support.ROOT / 'shapec'}", f"CFLAGS={flags}")
    return lambda text: support.run(folder / "build" / "infer", stdin=text).stdout


def test_it_prints_what_its_readme_shows(infer):
    printed = infer((EXAMPLE / "nodes.txt").read_text(encoding="utf-8"))
    assert f"nodes.txt\n{printed}```" in (EXAMPLE / "README.md").read_text(encoding="utf-8")


def random_node(rng, op):
    """Attributes and input shapes, which are often wrong."""

    def shape(rank=None):
        return rng.choices([1, 1, 2, 2, 3, 4, 6, 0], k=rng.randint(0, 4) if rank is None else rank)

    def like(dims):
        return [rng.choice([dim] * 6 + [1, 2]) for dim in dims]

    data = shape(rng.randint(1, 4))
    rank = len(data)
    axis = rng.randint(-rank - 1, rank)
    axes = rng.sample(range(-rank, rank + 1), rng.randint(1, min(rank, 2)))
    ends = [rng.choices([*range(-7, 8), 2**63 - 1, -(2**63)], k=len(axes)) for _ in range(2)]
    steps = rng.choices([1, 2, 3, -1, -2], k=len(axes))
    target = rng.choices([0, -1, -1, 1, 2, 3, 4, 6, 12], k=rng.randint(1, 3))
    flags = {name: rng.random() < 0.5 for name in ("keepdims", "noop_with_empty_axes")}
    optional, required, others = {
        "Transpose": ({"perm": rng.sample(range(rank), rank)}, {}, []),
        "Concat": ({}, {"axis": axis}, [like(data) for _ in range(rng.randint(0, 2))]),
        "Reshape": ({"allowzero": rng.random() < 0.3}, {"shape": target}, []),
        "Squeeze": ({"axes": axes}, {}, []),
        "Reduce": ({"axes": axes, **flags}, {}, []),
        "Gather": ({"axis": axis}, {}, [shape()]),
        "Slice": ({"axes": axes, "steps": steps}, {"starts": ends[0], "ends": ends[1]}, []),
        "MatMul": ({}, {}, [like([*data[:-2], data[-1], 3])[rng.randint(0, 1) :]]),
    }[op]
    return required | {k: v for k, v in optional.items() if rng.random() < 0.7}, [data, *others]


def by_onnx(op, attributes, inputs):
    """The shape that ONNX infers, or None if it refuses the node."""
    onnx = import_module("onnx")
    helper, int64 = onnx.helper, onnx.TensorProto.INT64
    given = [
        helper.make_tensor_value_info(
            f"in{i}", int64, [None if d == "unknown" else d for d in dims]
        )
        for i, dims in enumerate(inputs)
    ]
    lists = {name: attributes[name] for name in AS_INPUTS if name in attributes}
    names = [value.name for value in given] + list(lists)
    if op == "Slice" and "steps" in lists and "axes" not in lists:
        names.insert(-1, "")
    plain = {name: value for name, value in attributes.items() if name not in lists}
    node = helper.make_node("ReduceSum" if op == "Reduce" else op, names, ["out"], **plain)
    constants = [helper.make_tensor(name, int64, [len(v)], v) for name, v in lists.items()]
    graph = helper.make_graph([node], "one", given, [], constants)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)])
    try:
        found = onnx.shape_inference.infer_shapes(model, strict_mode=True).graph.value_info
    except onnx.shape_inference.InferenceError:
        return None
    if not found or not found[0].type.tensor_type.HasField("shape"):
        return None
    dims = found[0].type.tensor_type.shape.dim
    return [dim.dim_value if dim.HasField("dim_value") else "unknown" for dim in dims]


def only_onnx_lets_it_pass(op, attributes, inputs):
    """Nodes that ONNX's specification forbids, but that its shape inference does not check."""
    axes = [axis % len(inputs[0]) for axis in attributes.get("axes", [])]
    return op == "Reshape" or len(set(axes)) < len(axes)


@pytest.mark.parametrize("op", OPERATORS)
def test_shapes_agree_with_onnx(infer, op):
    support.need(find_spec("onnx"), "the onnx package")
    rng = random.Random(op)
    nodes = [random_node(rng, op) for _ in range(600)]
    for _, inputs in nodes[300:]:
        for dims in inputs:
            dims[:] = [rng.choice([dim, dim, dim, "unknown"]) for dim in dims]
    text = "".join(flow({"op": {op: node[0]}, "inputs": node[1]}) + "\n" for node in nodes)
    agreed = 0
    for node, line in zip(nodes, infer(text).splitlines(), strict=True):
        ours = yaml.safe_load(line) if line.startswith("[") else None
        theirs = by_onnx(op, *node)
        if ours is None and theirs is not None:
            assert only_onnx_lets_it_pass(op, *node), (node, line, theirs)
        elif op == "Reshape" and ours and theirs and 0 in node[1][0]:  # 0 times unknown is 0
            assert all(b in (a, "unknown") for a, b in zip(ours, theirs, strict=True)), node
        else:
            assert ours == theirs, node
            agreed += ours is not None
    assert agreed > 100
