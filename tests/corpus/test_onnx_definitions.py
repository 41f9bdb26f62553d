"""The attributes, versions and signatures of schema/onnx/ are those of the onnx package."""

import functools
import itertools
import re
import struct

import pytest
from onnx_checking import answers, check_node_fault, onnx

from shapec.check import load_schemas
from shapec.model.types import Enum

helper, defs, Attribute = onnx.helper, onnx.defs, onnx.AttributeProto

OPSETS = {
    "": range(9, 30),
    "ai.onnx.ml": range(1, 6),
    "ai.onnx.preview": [1],
    "ai.onnx.preview.training": [1],
}
TYPES = {name.lower(): number for name, number in onnx.TensorProto.DataType.items() if number}

OUT_OF_SCOPE = "If|Loop|Scan|Optional|Sequence.*|.*(To|From)Sequence"

# These defaults differ between versions, so the field is optional and its doc gives them.
VARYING_DEFAULTS = {"Softmax.axis", "LogSoftmax.axis", "Hardmax.axis", "GridSample.mode"}

# Attributes without which a node that sets only the required ones would break a rule.
NEEDED = {
    "BitCast": {"to": 1},
    "BitShift": {"direction": "LEFT"},
    "Constant": {"value": helper.make_tensor("", TYPES["float"], [1], [0])},
    "DequantizePacked": {"format": "gguf:q4_0", "shape": [32]},
    "Einsum": {"equation": "i"},
    "MaxRoiPool": {"pooled_shape": [1, 1]},
    "Momentum": {"mode": "standard"},
    "Pack": {"bits": 2},
    "TfIdfVectorizer": {"mode": "TF", "pool_int64s": [1]},
    "Unpack": {"bits": 2},
}
SAMPLES = {
    Attribute.INT: 1,
    Attribute.FLOAT: 0.5,
    Attribute.STRING: "a",
    Attribute.INTS: [1],
    Attribute.FLOATS: [0.5],
    Attribute.STRINGS: ["a"],
    Attribute.TENSOR: NEEDED["Constant"]["value"],
    Attribute.GRAPH: helper.make_graph([], "body", [], []),
    Attribute.TYPE_PROTO: helper.make_tensor_type_proto(TYPES["float"], []),
    Attribute.SPARSE_TENSOR: helper.make_sparse_tensor(
        NEEDED["Constant"]["value"], helper.make_tensor("", TYPES["int64"], [1], [0]), [2]
    ),
}


@functools.cache
def versions():
    """Each operator's definition at each opset that has one, by name and then by opset."""
    found = {}
    for schema in defs.get_all_schemas():
        for opset in OPSETS[schema.domain]:
            if defs.has(schema.name, opset, schema.domain):
                at_opset = defs.get_schema(schema.name, opset, schema.domain)
                found.setdefault(schema.name, {})[opset] = at_opset
    return found


def edges(by_opset):
    """The opsets on each side of a change."""
    since = {opset: schema.since_version for opset, schema in by_opset.items()}
    return [n for n in since if not since.get(n - 1) == since[n] == since.get(n + 1)]


@pytest.fixture(scope="module")
def structs():
    op = load_schemas(["onnx_ops.yaml"], []).roots[0].types["op"]
    return {name: variant.item.type for name, variant in op.fields.items()}


def plain(value, field):
    """A default of either side, with floats as f32's bytes and members by their names."""
    if isinstance(value, list | tuple):
        return [plain(item, field) for item in value]
    if isinstance(value, int) and isinstance(field.item.type, Enum):
        return next(m.name for m in field.item.type.members.values() if m.value == value).encode()
    return struct.pack("f", value) if isinstance(value, float) else value


def test_each_operator_has_onnxs_attributes_and_defaults(structs):
    for name, by_opset in versions().items():
        fields, schemas = structs[name].fields, by_opset.values()
        assert fields.keys() == {key for schema in schemas for key in schema.attributes}, name
        for key, field in fields.items():
            stated = [schema.attributes.get(key) for schema in schemas]
            is_required = field.default is None and not field.optional
            assert is_required == all(each and each.required for each in stated), (name, key)
            for each in filter(None, stated):
                given = each.default_value
                default = helper.get_attribute_value(given) if given.type else None
                if f"{name}.{key}" not in VARYING_DEFAULTS:
                    assert plain(field.default, field) == plain(default, field), (name, key)


def one_node(schema, opset, inputs=None, outputs=None, attrs=None, types=()):
    """A model with the least that an operator needs. Its inputs have no shapes, and `types`."""
    required = {key: SAMPLES[a.type.value] for key, a in schema.attributes.items() if a.required}
    attrs = required | NEEDED.get(schema.name, {}) | (attrs or {})
    inputs = [f"x{i}" for i in range(schema.min_input)] if inputs is None else inputs
    outputs = [f"y{i}" for i in range(max(schema.min_output, 1))] if outputs is None else outputs
    node = helper.make_node(schema.name, inputs, outputs, domain=schema.domain, **attrs)
    declared = [
        helper.make_tensor_value_info(name, TYPES.get(type_name, 0), None)
        for name, type_name in itertools.zip_longest(inputs, types)
        if name
    ]
    graph = helper.make_graph([node], "one", declared, [])
    return helper.make_model(graph, opset_imports=[helper.make_opsetid(schema.domain, opset)])


def node_forms(by_opset):
    """Nodes with each attribute of any version and kind, and any number of inputs and outputs."""
    kinds = {k: a.type.value for schema in by_opset.values() for k, a in schema.attributes.items()}
    first = min(by_opset)
    if first - 1 in OPSETS[by_opset[first].domain]:
        yield one_node(by_opset[first], first - 1)
    for opset in edges(by_opset):
        schema = by_opset[opset]
        make = functools.partial(one_node, schema, opset)
        for key in ("no_such", "__internal"):
            yield make(attrs={key: 1})
        for key, kind in kinds.items():
            yield make(attrs={key: SAMPLES[kind]})
            if opset == first:
                yield from (make(attrs={key: other}) for other in (1, 1.0, "1", [1], [1.0]))
        for key in schema.attributes:
            model = make()
            kept = [each for each in model.graph.node[0].attribute if each.name != key]
            del model.graph.node[0].attribute[:]
            model.graph.node[0].attribute.extend(kept)
            yield model
        for side, prefix in (("inputs", "x"), ("outputs", "y")):
            names = [f"{prefix}{i}" for i in range(len(getattr(schema, side)) + 1)]
            yield from (make(**{side: names[:count]}) for count in range(len(names) + 1))
            for gap in names[:-1]:
                yield make(**{side: ["" if name == gap else name for name in names[:-1]]})


# What a refusal says if check_node could have made it. The others are rules that it does not know.
FORM_FAULTS = ("has no field", "no such attribute", "of type", "too few", "too many", "left out")
FORM_FAULTS += ("is required", "are required", "deprecated", "operator came in a later opset")


def test_nodes_are_refused_as_check_node_refuses_them():
    models = [model for by_opset in versions().values() for model in node_forms(by_opset)]
    wrong, accepted = [], set()
    for model, answer in zip(models, answers(models), strict=True):
        fault, node = check_node_fault(model), model.graph.node[0]
        if not isinstance(answer, str):
            accepted.add(node.op_type)
            if fault:
                wrong.append((model.opset_import[0].version, helper.printable_node(node), fault))
        elif not fault and any(part in answer for part in FORM_FAULTS):
            wrong.append((model.opset_import[0].version, helper.printable_node(node), answer))
    assert wrong == []
    assert accepted == versions().keys()


def allowed_types(schema, parameter):
    constraints = {each.type_param_str: each.allowed_type_strs for each in schema.type_constraints}
    names = constraints.get(parameter.type_str, [parameter.type_str])
    return {name[len("tensor(") : -1] for name in names if name.startswith("tensor(")}


def test_each_input_takes_the_element_types_that_onnx_allows():
    cases = []
    for name, by_opset in versions().items():
        if re.fullmatch(OUT_OF_SCOPE, name):
            continue
        for opset in edges(by_opset):
            schema = by_opset[opset]
            if schema.domain or schema.deprecated:
                continue
            names = [f"x{i}" for i in range(len(schema.inputs))]
            for i, parameter in enumerate(schema.inputs):
                allowed = allowed_types(schema, parameter)
                template = one_node(schema, opset, names)
                for type_name, number in TYPES.items():
                    model = onnx.ModelProto()
                    model.CopyFrom(template)
                    model.graph.input[i].type.tensor_type.elem_type = number
                    cases.append(((name, opset, i, type_name), type_name in allowed, model))
    found = answers([model for _, _, model in cases])
    wrong = [
        what
        for (what, is_allowed, _), answer in zip(cases, found, strict=True)
        if is_allowed == ("does not take this element type" in answer)
    ]
    assert wrong == []
