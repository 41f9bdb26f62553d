"""All of TensorFlow, and ONNX at two opsets, imported, generated and linked into one program."""

import json
import struct
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml
from corpus_cases import answers, cases

from support import (
    CFLAGS,
    CXX_WARNINGS,
    RUNTIME,
    compile_c,
    corpus,
    generate,
    need,
    need_tools,
    run,
    shapec,
)

need(find_spec("tensorboard") and find_spec("onnx"), "tensorboard or onnx")
text_format = import_module("google.protobuf.text_format")
op_def = import_module("tensorboard.compat.proto.op_def_pb2")
types = import_module("tensorboard.compat.proto.types_pb2")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sets")
    sets = {
        "tf": ["tensorflow", corpus("tf-ops.pbtxt")],
        "onnx": ["onnx", "--opset", 27],
        "onnx9": ["onnx", "--opset", 9],
    }
    for stem, source in sets.items():
        shapec("import", *source, "--prefix", stem, "-o", folder / f"{stem}.yaml", check=True)
    return generate(folder, [folder / f"{stem}.yaml" for stem in sets])


@pytest.fixture(scope="module")
def load(out):
    program = compile_c(out, Path(__file__).with_name("nodes.c"))

    def load_nodes(stem, nodes):
        return answers(program, [[stem, json.dumps({op: attrs})] for op, attrs in nodes])

    return load_nodes


@pytest.fixture(scope="module")
def registry():
    ops = text_format.Parse(corpus("tf-ops.pbtxt").read_text(), op_def.OpList()).op
    return {op.name: op for op in ops}


def parse(text):
    return yaml.load(text, yaml.CSafeLoader)


def plain(value):
    """Evens out the spellings of one value: floats become f32's bytes, and unknown is -1."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, float):
        return struct.pack("f", value)
    return -1 if value == "unknown" else value


def nodes_of(name, keep=lambda _: True):
    return [(case["op"], case["attrs"]) for case in cases(name) if keep(case)]


def onnx_operators():
    return json.loads(corpus("onnx-ops.json").read_text())["ops"]


def test_every_tensorflow_operator_and_attribute_is_carried_over(out, registry):
    text = (out.parent / "tf.yaml").read_text()
    schema = parse(text)["types"]
    assert list(schema["op"]["variants"]) == sorted(registry)
    assert len(registry) == 1563
    for name, op in registry.items():
        assert list(schema[name]["fields"]) == [attr.name for attr in op.attr]
        assert ("Deprecated" in schema[name].get("doc", "")) == op.HasField("deprecation")
    assert "left out" not in text


def test_onnx_fields_are_as_onnx_defines_them(out):
    schema = parse((out.parent / "onnx.yaml").read_text())["types"]
    operators = onnx_operators()
    assert list(schema["op"]["variants"]) == sorted(op["name"] for op in operators)
    for op in operators:
        found = schema[op["name"]]
        assert found["doc"].startswith("Deprecated") == op["deprecated"]
        if op["name"] == "Attention":  # onnx 1.24 gave it a version that the corpus's 1.22 lacks
            del found["fields"]["left_window_size"], found["fields"]["right_window_size"]
        assert list(found["fields"]) == sorted(each["name"] for each in op["attributes"])
        for attribute in op["attributes"]:
            field = found["fields"][attribute["name"]]
            field = field if isinstance(field, dict) else {"type": field}
            kind = attribute["type"].removesuffix("S")
            element = {"INT": "i64", "FLOAT": "f32"}.get(kind, "bytes")
            assert field["type"] == (element if kind == attribute["type"] else f"list({element})")
            assert plain(field.get("default")) == plain(attribute["default"])
            assert ("default" not in field and "optional" not in field) == attribute["required"]


@pytest.mark.parametrize("stem", ["tf", "onnx", "onnx9"])
def test_other_compilers_have_no_warning_either(out, stem):
    need_tools("clang", "g++")
    only_check = ["-fsyntax-only", f"-I{RUNTIME}"]
    run("clang", *CFLAGS, *only_check, out / f"{stem}.gen.c")
    run("g++", "-std=c++11", *CXX_WARNINGS, *only_check, "-xc++", out / f"{stem}.gen.h")


def test_the_optimiser_has_no_warning(out, tmp_path):
    run("gcc", *CFLAGS, "-O2", f"-I{RUNTIME}", "-c", *out.glob("*.gen.c"), cwd=tmp_path)


@pytest.mark.parametrize(
    ("stem", "name", "keep", "count"),
    [
        ("tf", "tf-nodes.jsonl", lambda _: True, 1895),
        ("onnx", "onnx-nodes.jsonl", lambda case: case.get("current"), 334),
        ("onnx9", "onnx-nodes.jsonl", lambda case: case["opset"] == 9, 35),
    ],
    ids=["tf", "onnx", "onnx9"],
)
def test_every_real_node_loads_and_comes_back_the_same(load, stem, name, keep, count):
    nodes = nodes_of(name, keep)
    assert len(nodes) == count
    for (op, attrs), (status, text) in zip(nodes, load(stem, nodes), strict=True):
        assert status == "OK", (op, attrs, text)
        written = parse(text)[op]
        assert plain({name: written[name] for name in attrs}) == plain(attrs)


def type_name(number):
    return types.DataType.Name(number).removeprefix("DT_").lower()


def without(attrs, name):
    return {key: value for key, value in attrs.items() if key != name}


def spoilings(op, attrs):
    """Each way to spoil a node: the attribute's name, the new attributes, and the status."""
    yield "no_such_attribute", attrs | {"no_such_attribute": 1}, "INVALID"
    for attr in op.attr:
        name, is_list = attr.name, attr.type.startswith("list")
        allowed = attr.allowed_values.list
        wrong = []
        if not attr.HasField("default_value"):
            yield name, without(attrs, name), "MISSING"
        if allowed.type:
            others = [type_name(number) for number in range(1, 34) if number not in allowed.type]
            wrong += [[other] if is_list else other for other in others[:1]]
        if allowed.s:
            wrong.append("no such string")
        if attr.has_minimum and not is_list:
            wrong.append(attr.minimum - 1)
        elif attr.minimum > 0:
            wrong.append(attrs.get(name, [1] * attr.minimum)[: attr.minimum - 1])
        yield from ((name, attrs | {name: value}, "INVALID") for value in wrong)


def assert_refused(load, stem, spoiled):
    found = load(stem, [(op, attrs) for op, _, attrs, _ in spoiled])
    for (op, name, attrs, expected), (status, text) in zip(spoiled, found, strict=True):
        assert status == expected, (op, attrs, text)
        assert any(form in text for form in (f"{op}.{name}:", f"{op}.{name}[", f'"{name}"')), text


def test_spoiled_tensorflow_nodes_are_refused_with_the_attributes_name(load, registry):
    nodes = nodes_of("tf-nodes.jsonl")
    spoiled = [(op, *how) for op, attrs in nodes for how in spoilings(registry[op], attrs)]
    assert len(spoiled) > 3 * len(nodes)
    assert_refused(load, "tf", spoiled)


def test_spoiled_onnx_nodes_are_refused_with_the_attributes_name(load):
    operators = {op["name"]: op["attributes"] for op in onnx_operators()}
    spoiled = []
    for op, attrs in nodes_of("onnx-nodes.jsonl", lambda case: case.get("current")):
        spoiled.append((op, "no_such_attribute", attrs | {"no_such_attribute": 1}, "INVALID"))
        for name, value in attrs.items():
            other_form = 1 if isinstance(value, list) else [value]
            spoiled.append((op, name, attrs | {name: other_form}, "WRONG_KIND"))
        required = [each["name"] for each in operators[op] if each["required"]]
        spoiled += [(op, name, without(attrs, name), "MISSING") for name in required]
    assert_refused(load, "onnx", spoiled)


def test_real_nodes_of_unknown_operators_are_refused_by_name(load):
    nodes = nodes_of("tf-nodes-invalid.jsonl")
    assert len(nodes) == 23
    for (op, _), (status, text) in zip(nodes, load("tf", nodes), strict=True):
        assert status == "INVALID"
        assert f'has no variant "{op[:40]}' in text


def test_each_opset_has_its_own_attributes(load):
    node = [("MaxPool", {"kernel_shape": [2, 2], "ceil_mode": 1})]
    assert load("onnx", node)[0][0] == "OK"
    assert 'MaxPool has no field "ceil_mode"' in load("onnx9", node)[0][1]
