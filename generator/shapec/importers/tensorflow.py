"""The operators of a TensorFlow OpList."""

import os
from collections import Counter

from google.protobuf import text_format
from tensorboard.compat.proto.attr_value_pb2 import AttrValue
from tensorboard.compat.proto.op_def_pb2 import OpDef

from shapec import resources
from shapec.check import load_schemas
from shapec.check.forms import MAX_NAME_BYTES
from shapec.importers.attr_values import Element, NoFormError, convert, listed, type_name
from shapec.importers.draft import (
    Definition,
    Draft,
    Part,
    first_sentence,
    of_operators,
    select,
    sentences,
)
from shapec.importers.op_list import read_op_list
from shapec.model.types import Enum

_BUNDLED = "loco_attr.yaml"
_FIELD_TYPES = {
    "int": "i64",
    "float": "f32",
    "bool": "bool",
    "string": "bytes",
    "type": "data_type",
    "shape": "partial_shape",
    "tensor": "tensor",
    "func": "cop_call",
}

Enums = dict[frozenset[bytes], Definition]


def read(path: str, wanted: list[str] | None) -> Draft:
    ops = sorted(read_op_list(path), key=lambda op: op.name)
    names = select({op.name for op in ops}, wanted, path)
    bundled = load_schemas([os.path.join(resources.SCHEMAS, _BUNDLED)], []).roots[0]
    data_type = bundled.types["data_type"]
    assert isinstance(data_type, Enum)
    # Enums are named from all operators, so that adding one to --ops renames nothing.
    enums = _enums(ops)
    structs = [_operator(op, enums, data_type) for op in ops if op.name in names]
    return of_operators(
        "Attributes of TensorFlow's operators.", structs, {_BUNDLED: set(bundled.types)}
    )


def _kind(attr: OpDef.AttrDef) -> str:
    return str(attr.type).removeprefix("list(").removesuffix(")")


def _enums(ops: list[OpDef]) -> Enums:
    """An enum for each set of allowed strings, named after the attribute that uses it most.

    Of sets that share such a name, the most used has it, and the rest add their first operator's.
    """
    users: dict[frozenset[bytes], list[tuple[str, OpDef.AttrDef]]] = {}
    for op in ops:
        for attr in op.attr:
            allowed = attr.allowed_values.list.s
            if _kind(attr) == "string" and allowed and all(map(_can_name_member, allowed)):
                users.setdefault(frozenset(allowed), []).append((op.name, attr))

    enums: Enums = {}
    taken = set()
    for strings, uses in sorted(users.items(), key=lambda pair: -len(pair[1])):
        name = Counter(attr.name for _, attr in uses).most_common(1)[0][0]
        op_name, first = next(use for use in uses if use[1].name == name)
        if name in taken or len(uses) == 1:
            name = f"{op_name}_{name}"
        taken.add(name)
        members = [Part(text.decode()) for text in dict.fromkeys(first.allowed_values.list.s)]
        enums[strings] = Definition(name, "values", members)
    return enums


def _can_name_member(text: bytes) -> bool:
    is_utf8 = text.decode(errors="ignore").encode() == text
    return is_utf8 and b"\0" not in text and len(text) <= MAX_NAME_BYTES


def _operator(op: OpDef, enums: Enums, data_type: Enum) -> Definition:
    struct = Definition(op.name, "fields", [_field(attr, enums, data_type) for attr in op.attr])
    struct.doc = " ".join(op.summary.split()) or first_sentence(op.description)
    if op.HasField("deprecation"):
        since = f"Deprecated since GraphDef version {op.deprecation.version}."
        struct.doc = sentences(struct.doc, since, " ".join(op.deprecation.explanation.split()))
    return struct


def _field(attr: OpDef.AttrDef, enums: Enums, data_type: Enum) -> Part:
    kind = _kind(attr)
    field = Part(attr.name, _FIELD_TYPES[kind], is_list=kind != attr.type)
    field.doc = first_sentence(attr.description)
    if attr.HasField("allowed_values"):
        try:
            _restrict(field, kind, listed(attr.allowed_values, kind), enums, data_type)
        except NoFormError as error:
            given = _as_typed(attr.allowed_values)
            field.remarks.append(f"The list of allowed values, {given}, is left out: {error}.")
    if attr.has_minimum and field.is_list:
        if attr.minimum > 0:
            field.keys["min_size"] = attr.minimum
    elif attr.has_minimum and kind == "int":
        field.keys["min"] = attr.minimum
    elif attr.has_minimum or attr.minimum:
        reason = f"a {kind} cannot have one" if attr.has_minimum else "has_minimum is not set"
        field.remarks.append(f"The minimum, {attr.minimum}, is left out: {reason}.")
    if attr.HasField("default_value"):
        try:
            field.keys["default"] = convert(attr.default_value, kind, is_list=field.is_list)
        except NoFormError as error:
            field.leave_out_default(_as_typed(attr.default_value), str(error))
    return field


def _restrict(
    field: Part, kind: str, allowed: list[Element], enums: Enums, data_type: Enum
) -> None:
    if kind not in ("type", "string", "int", "float"):
        raise NoFormError(f"a {kind} cannot have one")
    if kind == "string" and frozenset(allowed) in enums:
        field.type = enums[frozenset(allowed)]
        return
    if kind == "type":
        names = dict.fromkeys(map(type_name, allowed))
        allowed = [name for name in names if name in data_type.members]
        if lacking := [name for name in names if name not in data_type.members]:
            field.remarks.append(f"Also allowed, but not in data_type: {', '.join(lacking)}.")
    if not allowed:
        raise NoFormError("it would allow nothing")
    field.keys["one_of"] = list(dict.fromkeys(allowed))


def _as_typed(value: AttrValue) -> str:
    return f"{{{text_format.MessageToString(value, as_one_line=True)}}}"
