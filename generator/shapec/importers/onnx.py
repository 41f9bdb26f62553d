"""The operators of the installed onnx package."""

import re

import onnx
from google.protobuf.message import Message

from shapec.faults import InputError
from shapec.importers.draft import (
    Data,
    Definition,
    Draft,
    Part,
    first_sentence,
    of_operators,
    select,
    sentences,
)

# What an attribute of each type is stored as: a field's type, or a message that is serialised.
_SCALARS = {"INT": "i64", "FLOAT": "f32", "STRING": "bytes"}
_MESSAGES = {
    "TENSOR": "TensorProto",
    "SPARSE_TENSOR": "SparseTensorProto",
    "GRAPH": "GraphProto",
    "TYPE_PROTO": "TypeProto",
}


def read(opset: int | None, wanted: list[str] | None) -> Draft:
    newest, newest_ml = onnx.defs.onnx_opset_version(), onnx.defs.onnx_ml_opset_version()
    opset = newest if opset is None else opset
    if not 1 <= opset <= newest:
        raise InputError(f"onnx {onnx.__version__} has opsets 1 to {newest}, and no opset {opset}")

    limits = {onnx.defs.ONNX_DOMAIN: opset, onnx.defs.ONNX_ML_DOMAIN: newest_ml}
    history = [s for s in onnx.defs.get_all_schemas_with_history() if s.domain in limits]
    history.sort(key=lambda schema: schema.since_version)
    current = {s.name: s for s in history if s.since_version <= limits[s.domain]}
    for schema in history:
        if schema.name in (wanted or ()) and schema.name not in current:
            since = schema.since_version
            raise InputError(f'opset {opset} has no operator "{schema.name}"; it came in {since}')

    names = select(current, wanted, f"opset {opset}")
    doc = (
        f"Attributes of ONNX's operators: ai.onnx at opset {opset}, and ai.onnx.ml at {newest_ml}."
    )
    return of_operators(doc, [_operator(current[name]) for name in names], {})


def _operator(schema: onnx.defs.OpSchema) -> Definition:
    fields = [_field(schema.attributes[name]) for name in sorted(schema.attributes)]
    struct = Definition(schema.name, "fields", fields)
    # The sentence after this one says what to use instead.
    description = re.sub(r"(?i)^\s*This operator is deprecated\.", "", schema.doc or "")
    struct.doc = sentences(
        f"Deprecated since opset {schema.since_version}" if schema.deprecated else "",
        first_sentence(description),
        f"In the domain {schema.domain}." if schema.domain else "",
    )
    return struct


def _field(attribute: onnx.defs.OpSchema.Attribute) -> Part:
    kind = attribute.type.name.removesuffix("S")
    is_list = kind != attribute.type.name
    field = Part(attribute.name, _SCALARS.get(kind, "bytes"), is_list=is_list)
    field.doc = first_sentence(attribute.description)
    if kind not in _SCALARS:
        stored = f"{'Each is a' if is_list else 'A'} serialised {_MESSAGES.get(kind, kind)}."
        field.doc = sentences(field.doc, stored)
    if attribute.required:
        return field
    if attribute.default_value.type:
        field.keys["default"] = _data(onnx.helper.get_attribute_value(attribute.default_value))
    else:
        field.keys["optional"] = True
    return field


def _data(value: float | bytes | Message | list[Message]) -> Data:
    if isinstance(value, list):
        return [_data(item) for item in value]
    return value if isinstance(value, (int, float, bytes)) else bytes(value.SerializeToString())
