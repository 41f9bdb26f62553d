"""examples/onnx_check as a program: options, output and statuses, on real and damaged models."""

import gzip
import json
import re
import shutil

import pytest
from onnx_checking import (
    Tensor,
    build,
    check,
    check_node_fault,
    inferred,
    is_right,
    knows,
    onnx,
    printed,
)

from support import SCHEMAS, corpus

helper = onnx.helper
FLOAT, INT64 = onnx.TensorProto.FLOAT, onnx.TensorProto.INT64


def real_model(name="light_squeezenet"):
    return onnx.load(corpus(f"models/{name}.onnx"), load_external_data=False)


def small_model(nodes, inputs, initializers=(), opsets=(("", 21),)):
    declared = [helper.make_tensor_value_info(name, *rest) for name, rest in inputs.items()]
    graph = helper.make_graph(nodes, "small", declared, [], initializers)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid(*each) for each in opsets])


@pytest.mark.parametrize("name", ["minilm", "piper"])
def test_shapes_that_a_network_computes_are_followed(name):
    recorded = json.loads(gzip.decompress(corpus(f"models/{name}.shapes.json.gz").read_bytes()))
    options = []
    for input_name, shape in recorded["inputs"].items():
        options += ["--input", f"{input_name}={','.join(map(str, shape))}"]
    result = check(real_model(name), *options)
    assert (result.returncode, result.stderr) == (0, "")
    found, tensors = printed(result), recorded["tensors"]
    assert found.keys() == tensors.keys()
    assert [each for each in tensors if not is_right(found[each], tensors[each])] == []
    assert check(real_model(name), *options, "--repeat", 3).stdout == result.stdout

    unsized = printed(check(real_model(name)))
    assert all(is_right(unsized[each], tensors[each] | {"needs": None}) for each in tensors)


@pytest.mark.parametrize("name", ["light_squeezenet", "light_resnet50"])
def test_shapes_are_those_of_onnxs_own_inference(name):
    result = check(real_model(name))
    assert (result.returncode, result.stderr) == (0, "")
    found, expected = printed(result), inferred(real_model(name))
    for each, tensor in expected.items():
        assert found[each].type == tensor.type
        assert knows(found[each].shape, tensor.shape)
    assert all(-1 not in tensor.shape for tensor in found.values())


def damage(model, op_type, name, value):
    """Sets, or with None removes, an attribute of the first such node, and gives its name."""
    node = next(node for node in model.graph.node if node.op_type == op_type)
    kept = [each for each in node.attribute if each.name != name]
    del node.attribute[:]
    node.attribute.extend(kept)
    if value is not None:
        node.attribute.append(helper.make_attribute(name, value))
    return node.name


@pytest.mark.parametrize(
    ("op_type", "name", "value", "message"),
    [
        ("Conv", "stride", [2, 2], 'Conv has no field "stride"; did you mean "strides"?'),
        ("Conv", "group", [1], "Conv.group: must be an integer, is a list"),
        ("Conv", "group", "1", "Conv.group: must be of type INT, is STRING"),
        ("Conv", "group", 1.0, "Conv.group: must be of type INT, is FLOAT"),
        ("MaxPool", "kernel_shape", None, "MaxPool.kernel_shape: is required"),
        ("MaxPool", "ceil_mode", 0, "no such attribute in this opset"),
        ("Conv", "strides", [0, 1], "Conv.strides[0]: must be at least 1, is 0"),
        ("Conv", "strides", [1, 1, 1], "strides must have one number for each spatial axis"),
        ("Conv", "pads", [0, -1, 0, 0], "Conv.pads[1]: must be at least 0, is -1"),
        ("Conv", "group", 2, "channels == W.dims[1] * group does not hold"),
        ("Conv", "kernel_shape", [5, 5], "kernel_shape must match the weights"),
        ("Conv", "auto_pad", "SAME_UPER", 'did you mean "SAME_UPPER"?'),
        ("MaxPool", "kernel_shape", [300, 3], "the window must fit the padded input"),
        ("Concat", "axis", 4, "-rank <= axis < rank does not hold"),
    ],
)
def test_a_damaged_node_is_named_with_its_fault(op_type, name, value, message):
    model = real_model()
    node = damage(model, op_type, name, value)
    result = check(model)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert line.startswith(f"model.onnx: node {node}: {op_type}")
    assert message in line


def test_it_goes_on_after_a_fault_or_a_node_that_is_out_of_scope():
    nodes = [
        helper.make_node("Conv", ["x", "w", "b"], ["conv"], "biased"),
        helper.make_node("Custom", ["x"], ["custom"], "foreign", domain="org.example"),
        helper.make_node("SequenceConstruct", ["x"], ["sequence"]),
        helper.make_node("Shape", ["conv"], ["shape"]),
        helper.make_node("MaxPool", ["x"], ["pool", ""], kernel_shape=[2], __note="kept"),
    ]
    inputs = {"x": (FLOAT, ["n", 3, 8]), "w": (FLOAT, [4, 3, 3]), "b": (FLOAT, [3])}
    result = check(small_model(nodes, inputs, opsets=[("", 21), ("org.example", 1)]))
    assert result.returncode == 1
    assert result.stdout == (
        "conv\t?\t?\ncustom\t?\t?\nsequence\t?\t?\nshape\tint64\t[?]\npool\tfloat\t[?,3,7]\n"
    )
    foreign, biased = result.stderr.splitlines()
    assert foreign == "model.onnx: node foreign: not checked, as its domain is org.example"
    assert biased.startswith(
        "model.onnx: node biased: Conv: there must be one bias for each filter"
    )


def test_all_faults_are_found_in_one_run_subgraphs_included():
    model = real_model()
    damage(model, "Conv", "group", 0.5)
    body = helper.make_graph([helper.make_node("Rleu", [], [], "inner")], "", [], [])
    model.graph.node.append(helper.make_node("If", [], [], "outer", then_branch=body))
    _, outer, inner = check(model, "--repeat", 2).stderr.splitlines()
    assert outer == "model.onnx: node outer: If.else_branch: is required"
    assert inner == 'model.onnx: node inner: op has no variant "Rleu"; did you mean "Relu"?'


@pytest.mark.parametrize(
    ("ir_version", "is_input", "shape"),
    [(8, False, [3, 2]), (8, True, [-1, -1]), (3, True, [3, 2])],
)
def test_an_initializer_is_fixed_unless_an_input_may_override_it(ir_version, is_input, shape):
    inputs = {"x": (FLOAT, [6])} | ({"to": (INT64, [2])} if is_input else {})
    to = helper.make_tensor("to", INT64, [2], [3, 2])
    model = small_model([helper.make_node("Reshape", ["x", "to"], ["y"])], inputs, [to])
    model.ir_version = ir_version
    assert printed(check(model)) == {"y": Tensor("float", shape)}


def test_external_data_is_left_alone_and_short_data_is_a_fault():
    to = helper.make_tensor("to", INT64, [2], bytes(16), raw=True)
    to.raw_data = bytes(15)
    model = small_model([helper.make_node("ConstantOfShape", ["to"], ["y"])], {}, [to])
    short = check(model)
    assert short.returncode == 1
    assert short.stderr == "model.onnx: initializer to: it has less data than its shape needs\n"

    onnx.external_data_helper.set_external_data(model.graph.initializer[0], "model.onnx")
    model.graph.initializer[0].ClearField("raw_data")
    external = check(model)
    assert (external.returncode, external.stdout) == (0, "y\tfloat\t[?,?]\n")


def test_a_rank_above_8_is_unknown_and_no_fault():
    nodes = [
        helper.make_node("Relu", ["wide"], ["a"]),
        helper.make_node("Transpose", ["wide"], ["b"], perm=range(9)),
        helper.make_node("Unsqueeze", ["full", "axes"], ["c"]),
        helper.make_node("Gather", ["full", "indices"], ["d"]),
        helper.make_node("Reshape", ["full", "nine"], ["e"]),
    ]
    inputs = {"wide": (FLOAT, [1] * 9), "full": (FLOAT, [1] * 8), "indices": (INT64, [2, 2])}
    lists = {"axes": [0], "nine": [1] * 9}
    constants = [helper.make_tensor(name, INT64, [len(v)], v) for name, v in lists.items()]
    result = check(small_model(nodes, inputs, constants))
    assert result.returncode == 0
    assert list(printed(result).values()) == [Tensor("float", None)] * 5


@pytest.mark.parametrize("source", ["initializer", "raw", "value", "value_ints"])
def test_a_split_has_more_sizes_than_a_tensor_carries(source):
    sizes = list(range(40))
    tensor = helper.make_tensor("sizes", INT64, [40], sizes)
    if source == "raw":
        tensor = onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(tensor), "sizes")
    nodes = [helper.make_node("Split", ["x", "sizes"], [f"y{size}" for size in sizes])]
    if source.startswith("value"):
        value = {source: tensor if source == "value" else sizes}
        nodes.insert(0, helper.make_node("Constant", [], ["sizes"], **value))
    model = small_model(nodes, {"x": (FLOAT, ["n"])}, [tensor] if len(nodes) == 1 else [])

    found = printed(check(model, "--input", f"x={sum(sizes)}"))
    assert [found[f"y{size}"].shape for size in sizes] == [[size] for size in sizes]
    assert "the sizes must add up" in check(model, "--input", "x=7").stderr

    model.graph.input.append(helper.make_tensor_value_info("sizes", INT64, [40]))
    assert printed(check(model))["y5"].shape == ([-1] if len(nodes) == 1 else [5])


def sparse(indices, index_dims, dims=(2, 3), index_type=INT64):
    values = helper.make_tensor("", FLOAT, [2], [1, 2])
    places = helper.make_tensor("", index_type, index_dims, indices)
    return {"sparse_value": helper.make_sparse_tensor(values, places, dims)}


def dense(dims, data_type=INT64, **data):
    return {"value": onnx.TensorProto(data_type=data_type, dims=dims, **data)}


@pytest.mark.parametrize(
    ("attributes", "is_sound"),
    [
        (dense([1], int64_data=[1, 2]), True),
        (dense([1], int64_data=[1], float_data=[1]), False),
        (dense([1], int64_data=[1], raw_data=bytes(8)), False),
        (dense([1], int32_data=[1]), False),
        (dense([0], int64_data=[1]), False),
        (dense([1], int64_data=[1], data_location="EXTERNAL"), False),
        (dense([1], onnx.TensorProto.COMPLEX64, float_data=[1, 2]), True),
        (dense([1], onnx.TensorProto.COMPLEX64, float_data=[1]), False),
        (sparse([1, 5], [2]), True),
        (sparse([0, 2, 1, 0], [2, 2]), True),
        (sparse([1, 6], [2]), False),
        (sparse([1, 1], [2]), False),
        (sparse([0, 3, 1, 1], [2, 2]), False),
        (sparse([1, 0, 0, 2], [2, 2]), False),
        (sparse([1], [1]), False),
        (sparse([0, 1], [2, 1]), False),
        (sparse([0, 1], [2], dims=[2, 0]), False),
        (sparse([0, 1], [2], index_type=onnx.TensorProto.INT32), False),
    ],
)
def test_a_tensor_attribute_is_judged_as_check_node_does(attributes, is_sound):
    model = small_model([helper.make_node("Constant", [], ["y"], **attributes)], {})
    assert (check_node_fault(model) is None) == is_sound
    assert check(model).returncode == (0 if is_sound else 1)


@pytest.mark.parametrize("domain", ["", "org.example"])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda node: node.attribute.append(node.attribute[0]), "Relu.__a: it is given twice"),
        (lambda node: node.attribute[0].ClearField("type"), "Relu.__a: it has no type"),
        (lambda node: (node.input.pop(), node.output.pop()), " input"),
    ],
)
def test_a_node_of_any_domain_must_be_well_formed(domain, spoil, message):
    node = helper.make_node("Relu", ["x"], ["y"], domain=domain, __a=1)
    spoil(node)
    model = small_model([node], {"x": (FLOAT, [2])}, opsets=[(domain, 21)])
    result = check(model)
    assert check_node_fault(model)
    assert result.returncode == 1
    assert message in result.stderr


def nested(fields):
    """The bytes of empty messages that lie in one another, in fields of these numbers."""
    heads, size = [], 0
    for field in reversed(fields):
        groups = [size >> shift & 0x7F for shift in range(0, max(size.bit_length(), 1), 7)]
        heads.append(bytes([field << 3 | 2, *(group | 0x80 for group in groups[:-1]), groups[-1]]))
        size += len(heads[-1])
    return b"".join(reversed(heads))


@pytest.mark.parametrize(
    ("fields", "is_too_deep"),
    [
        ([7] + [1, 5, 6] * 166, False),  # graph, then node, attribute and graph again
        ([7] + [1, 5, 6] * 166 + [1], True),
        ([7] + [1, 5, 6] * 30_000, True),
        ([7, 11, 2] + [4, 1] * 30_000, True),  # an input that is a sequence of sequences
    ],
)
def test_deep_nesting_is_refused_before_it_fills_the_stack(fields, is_too_deep):
    result = check(nested(fields))
    assert result.returncode == (2 if is_too_deep else 1)
    assert ("nested too deep" in result.stderr) == is_too_deep


def relu():
    return small_model([helper.make_node("Relu", ["a=b"], ["y"])], {"a=b": (FLOAT, None)})


@pytest.mark.parametrize("shape", ["2,37", "?,0", ""])
def test_input_gives_a_shape(shape):
    assert check(relu(), "--input", f"a=b={shape}").stdout == f"y\tfloat\t[{shape}]\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--input", "a=2"], "--input a: the graph has no such input"),
        (["--input", "a=b=2x3"], '"2x3" is not a list'),
        (["--input", "a=b=2,"], '"2," is not a list'),
        (["--input", "a=b=-2"], '"-2" is not a list'),
        (["--input", "a=b=2", "--input", "a=b=2,2"], "its rank is 1, not 2"),
        (["--input", "a"], "usage:"),
        (["--repeat", "0"], "usage:"),
        (["--repeat", "many"], "usage:"),
        (["other.onnx"], "usage:"),
    ],
)
def test_a_wrong_option_is_refused(options, message):
    result = check(relu(), *options)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_what_cannot_be_checked_is_refused():
    model = real_model()
    truncated = check(model.SerializeToString()[:1000])
    assert (truncated.returncode, truncated.stderr) == (2, "model.onnx: it is no ONNX model\n")
    for version in (8, 30):
        model.opset_import[0].version = version
        result = check(model)
        assert (result.returncode, result.stdout) == (2, "")
        assert result.stderr.endswith(f"opset {version} of ai.onnx is not covered\n")


def test_a_copy_can_keep_one_family_and_add_an_operator_to_it(tmp_path):
    copy = shutil.copytree(SCHEMAS / "onnx", tmp_path / "schemas")
    top, family = copy / "onnx_ops.yaml", copy / "onnx_window.yaml"
    others = r"(?m)^ +- (onnx_(?!tensor|node|window)\w+\.yaml|(?!window)\w+_op)\n"
    top.write_text(re.sub(others, "", top.read_text()))
    added = " variants:\n      GlobalMinPool: global_pool\n"
    family.write_text(family.read_text().replace(" variants:\n", added))
    built = build(tmp_path, f"SCHEMA={top}", "CFLAGS=-O0")

    nodes = [helper.make_node(op, ["x"], [op]) for op in ("GlobalMinPool", "Relu")]
    result = check(small_model(nodes, {"x": (FLOAT, [2, 3, 9])}), built=built)
    assert result.stdout == "GlobalMinPool\tfloat\t[2,3,1]\nRelu\t?\t?\n"
    assert 'op has no variant "Relu"' in result.stderr
