"""The small values that schema/onnx/ carries along are those of ONNX's reference evaluator."""

import math
import random
from importlib import import_module

from onnx_checking import check, onnx, printed

np = import_module("numpy")
ReferenceEvaluator = import_module("onnx.reference").ReferenceEvaluator
helper = onnx.helper
OFFSET = 10**12  # makes any value an extent


def array(rng, shape, low=-9, high=9, dtype=np.int64):
    return np.array([rng.randint(low, high) for _ in range(math.prod(shape))], dtype).reshape(shape)


def ints(*values):
    return np.array(values, np.int64)


def random_nodes(rng):
    """One node of each operator that has values: its name, its inputs, and its attributes."""
    shape = rng.choice([[5], [2, 3], [3, 1, 2], [2, 2, 2], [1, 4]])
    rank, x = len(shape), array(rng, shape)
    axis, flag = rng.randrange(-rank, rank), rng.randint(0, 1)
    extent = shape[axis]
    other = [rng.choice([1, n]) for n in shape[rng.randint(0, rank) :]]
    y, truths = array(rng, other), array(rng, shape, 0, 1, bool)
    naturals = [array(rng, shape, 0, 99), array(rng, other, 1, 4)]
    indices = array(rng, shape, -extent, extent - 1)
    reals = (x / 4).astype(np.float32)

    for op in ("Add", "Sub", "Mul", "Max", "Min", "Equal", "Less", "Greater"):
        yield op, [x, y], {}
        yield op, [y.astype(np.float32), reals], {}
    for op in ("LessOrEqual", "GreaterOrEqual"):
        yield op, [x, y], {}
    for op in ("And", "Or", "Xor"):
        yield op, [truths, y > 0], {}
    for op in ("BitwiseAnd", "BitwiseOr", "BitwiseXor", "Pow"):
        yield op, naturals, {}
    for op in ("Abs", "Neg", "Sign", "Relu", "BitwiseNot", "Identity", "Size", "NonZero"):
        yield op, [x], {}
    for op in ("Floor", "Ceil", "Round", "Abs", "Neg"):
        yield op, [reals], {}
    for op in ("ReduceSum", "ReduceProd", "ReduceMax", "ReduceMin"):
        yield op, [x, ints(axis)][: rng.randint(1, 2)], {"keepdims": flag}
    for op in ("ArgMax", "ArgMin"):
        yield op, [x // 4], {"axis": axis, "select_last_index": flag}
    for op in ("CumSum", "CumProd"):
        yield op, [x, np.array(axis)], {"exclusive": flag, "reverse": rng.randint(0, 1)}
    yield "Pow", [x, naturals[1].astype(np.float32)], {}
    yield "Div", [x, y | 1], {}
    yield "Mod", [x, y | 1], {"fmod": flag}
    yield "BitShift", naturals, {"direction": rng.choice(["LEFT", "RIGHT"])}
    yield "Not", [truths], {}
    yield "Where", [truths, x, y], {}
    yield "Clip", [x, np.array(rng.randint(-5, 2)), np.array(rng.randint(0, 5))], {}
    yield "Cast", [rng.choice([x, reals, truths])], {"to": rng.choice([1, 3, 6, 9, 11])}
    yield "Shape", [x], {"start": axis}
    yield "ConstantOfShape", [ints(*shape)], {"value": onnx.numpy_helper.from_array(ints(axis))}
    yield "Range", [np.array(n) for n in (axis, rng.randint(-6, 6), rng.choice([-2, 1, 3]))], {}
    yield "EyeLike", [array(rng, [3, 4])], {"k": axis}
    yield "Trilu", [array(rng, [3, 4]), np.array(axis)], {"upper": flag}
    yield "Reshape", [x, ints(0, -1)], {}
    yield "Flatten", [x], {"axis": axis}
    yield "Unsqueeze", [x, ints(axis)], {}
    yield "Squeeze", [x], {}
    yield "Transpose", [x], {"perm": rng.sample(range(rank), rank)} if flag else {}
    yield "Expand", [y, ints(2, *shape)], {}
    yield "Tile", [x, np.where(np.arange(rank) == axis % rank, 2, 1)], {}
    yield "Concat", [x, x.take([0], axis), x.take([], axis)], {"axis": axis}
    yield "Split", [x, ints(extent // 2, extent - extent // 2)], {"axis": axis}
    yield "Pad", [x, ints(flag, 1 - flag), np.array(7), ints(axis)], {}
    bounds = [rng.randint(-extent, 6), rng.randint(-6, 6), axis, rng.choice([-2, -1, 1, 2])]
    yield "Slice", [x, *map(ints, bounds)], {}
    yield "Slice", [x, *map(ints, [-1, -(2**63), axis, -1])], {}
    yield (
        "Gather",
        [x, array(rng, rng.choice([[], [2], [1, 2]]), -extent, extent - 1)],
        {"axis": axis},
    )
    yield "GatherElements", [x, indices], {"axis": axis}
    yield "GatherND", [x, array(rng, [2, 1], -shape[0], shape[0] - 1)], {}
    yield "ScatterElements", [x, indices.take([0], axis), 9 + x.take([0], axis)], {"axis": axis}
    yield "ScatterND", [x, ints(-flag).reshape(1, 1), 9 + x[:1]], {}
    yield "Compress", [x, truths.flatten()], {}


class Network:
    """A graph whose tensors' values show as the extents of others."""

    def __init__(self):
        self.graph = helper.make_graph([], "values", [], [])

    def constant(self, value):
        name = f"c{len(self.graph.initializer)}"
        self.graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(value), name))
        return name

    def add(self, op, inputs, attrs=None):
        """Adds a node, and gives its last output."""
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        outputs = [f"t{len(self.graph.node)}.{i}" for i in range(2 if op == "Split" else 1)]
        self.graph.node.append(helper.make_node(op, names, outputs, **attrs or {}))
        return outputs[-1]

    def partly_hidden(self, value, k):
        """The same tensor, but with element `k` as an input of the graph."""
        name, flat = f"x{len(self.graph.input)}", value.flatten()
        code = helper.np_dtype_to_tensor_dtype(value.dtype)
        self.graph.input.append(helper.make_tensor_value_info(name, code, [1]))
        joined = self.add("Concat", [flat[:k], name, flat[k + 1 :]], {"axis": 0})
        return self.add("Reshape", [joined, ints(*value.shape)])

    def show(self, name):
        """The names of two tensors whose extents are OFFSET + 4 * the values."""
        flat = self.add("Reshape", [self.add("Cast", [name], {"to": 11}), ints(-1)])
        whole = self.add("Cast", [self.add("Mul", [flat, np.float64(4)])], {"to": 7})
        extents = self.add("Add", [whole, ints(OFFSET)])
        halves = [self.add("Slice", [extents, ints(n), ints(n + 8)]) for n in (0, 8)]
        return [self.add("ConstantOfShape", [half]) for half in halves]

    def model(self):
        return helper.make_model(self.graph, opset_imports=[helper.make_opsetid("", 29)])


def test_values_are_right_and_none_is_lost():
    rng, network, cases = random.Random(1), Network(), []
    for _ in range(30):
        for op, inputs, attrs in random_nodes(rng):
            alone = Network()
            result = alone.add(op, inputs, attrs)
            [expected] = ReferenceEvaluator(alone.model()).run([result], {})
            if expected.size <= 16:
                at = rng.choice([i for i, each in enumerate(inputs) if each.size])
                hidden = network.partly_hidden(inputs[at], rng.randrange(inputs[at].size))
                both = (inputs, [*inputs[:at], hidden, *inputs[at + 1 :]])
                shown = [network.show(network.add(op, each, attrs)) for each in both]
                values = [OFFSET + int(4 * value) for value in expected.flatten().tolist()]
                cases.append(((op, inputs, attrs), values, *shown))

    result = check(network.model())
    assert (result.returncode, result.stderr) == (0, "")
    found, partly_known = printed(result), set()
    for node, values, whole, partial in cases:
        assert [extent for name in whole for extent in found[name].shape] == values, node
        if found[partial[0]].shape is not None:
            seen = [extent for name in partial for extent in found[name].shape]
            assert all(a in (-1, b) for a, b in zip(seen, values, strict=True)), node
            if -1 in seen and set(seen) != {-1}:
                partly_known.add(node[0])
    assert {"Add", "Cast", "Concat", "Equal", "Gather", "Slice", "Where"} <= partly_known
