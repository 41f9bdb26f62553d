"""TensorFlow's AttrValue messages, as values of the types in loco_attr.yaml."""

import math
import struct
from typing import Any

from tensorboard.compat.proto.attr_value_pb2 import AttrValue
from tensorboard.compat.proto.tensor_pb2 import TensorProto
from tensorboard.compat.proto.tensor_shape_pb2 import TensorShapeProto
from tensorboard.compat.proto.types_pb2 import DataType

from shapec.importers.draft import Data

MAX_TENSOR_BYTES = 1 << 16
MAX_CALL_DEPTH = 8

Element = Any  # a number, bytes or a message, according to its kind

# The member of AttrValue, and of its list, that holds each kind.
_MEMBERS = {"int": "i", "float": "f", "bool": "b", "string": "s"}
_KINDS = {member: kind for kind, member in _MEMBERS.items()}

# The member of TensorProto that lists the elements of each type, and how one is packed.
_ELEMENTS = {
    "float": ("float_val", "f"),
    "double": ("double_val", "d"),
    "complex64": ("scomplex_val", "ff"),
    "complex128": ("dcomplex_val", "dd"),
    "bool": ("bool_val", "?"),
    "int64": ("int64_val", "q"),
    "uint32": ("uint32_val", "I"),
    "uint64": ("uint64_val", "Q"),
    **dict.fromkeys(("half", "bfloat16"), ("half_val", "H")),
    **dict.fromkeys(("int8", "qint8"), ("int_val", "b")),
    **dict.fromkeys(("uint8", "quint8"), ("int_val", "B")),
    **dict.fromkeys(("int16", "qint16"), ("int_val", "h")),
    **dict.fromkeys(("uint16", "quint16"), ("int_val", "H")),
    **dict.fromkeys(("int32", "qint32"), ("int_val", "i")),
}


class NoFormError(Exception):
    """A value cannot be written in a schema. The text says why."""


def convert(value: AttrValue, kind: str, *, is_list: bool, depth: int = 0) -> Data:
    if is_list:
        return [_element(item, kind, depth) for item in listed(value, kind)]
    member = _MEMBERS.get(kind, kind)
    if value.WhichOneof("value") != member:
        raise NoFormError(f"it is no {kind}")
    return _element(getattr(value, member), kind, depth)


def listed(value: AttrValue, kind: str) -> list[Element]:
    """The items of a list, as protobuf has them. TensorFlow takes no value for an empty list."""
    member = _MEMBERS.get(kind, kind)
    held = {field.name for field, _ in value.list.ListFields()}
    if value.WhichOneof("value") not in ("list", None) or held - {member}:
        raise NoFormError(f"it is no list({kind})")
    return list(getattr(value.list, member))


def type_name(number: int) -> str:
    known = number in DataType.values()
    return str(DataType.Name(number) if known else number).removeprefix("DT_").lower()


def _element(item: Element, kind: str, depth: int) -> Data:
    if kind == "type":
        return type_name(item)
    if kind == "shape":
        return {} if item.unknown_rank else {"dims": _dims(item)}
    if kind == "tensor":
        return _tensor(item)
    if kind == "func":
        if depth == MAX_CALL_DEPTH:
            raise NoFormError(f"its functions nest more than {MAX_CALL_DEPTH} deep")
        attrs = {name: _variant(item.attr[name], depth + 1) for name in sorted(item.attr)}
        return {"name": item.name, "attrs": attrs} if attrs else {"name": item.name}
    scalar: Data = item
    return scalar


def _dims(shape: TensorShapeProto) -> list[Data]:
    if any(dim.name for dim in shape.dim):
        raise NoFormError("a shape here cannot name its dimensions")
    return ["unknown" if dim.size == -1 else dim.size for dim in shape.dim]


def _variant(value: AttrValue, depth: int) -> Data:
    """A function's attribute, as a cop_attr."""
    member = value.WhichOneof("value")
    is_list = member == "list"
    if is_list:
        member = next((field.name for field, _ in value.list.ListFields()), None)
    if member in (None, "placeholder"):
        raise NoFormError("a placeholder or an empty list does not say which kind it is")
    kind = _KINDS.get(member, member)
    held = convert(value, kind, is_list=is_list, depth=depth)
    return {f"{kind}_list" if is_list else kind: held}


def _tensor(tensor: TensorProto) -> Data:
    dtype, shape = type_name(tensor.dtype), tensor.tensor_shape
    if shape.unknown_rank or any(dim.size < 0 for dim in shape.dim):
        raise NoFormError("its shape is not fully known")
    count = math.prod(dim.size for dim in shape.dim)
    content = tensor.tensor_content or (_packed(tensor, dtype, count) if count else b"")
    return {"dtype": dtype, "shape": _dims(shape), "content": content}


def _packed(tensor: TensorProto, dtype: str, count: int) -> bytes:
    """TensorFlow fills a tensor up with the last element that is listed, or with zeros."""
    if dtype not in _ELEMENTS:
        raise NoFormError(f"elements of type {dtype} have no layout as bytes")
    member, code = _ELEMENTS[dtype]
    size = struct.calcsize(f"<{code}")
    if count * size > MAX_TENSOR_BYTES:
        raise NoFormError(f"it is larger than {MAX_TENSOR_BYTES:,} bytes")
    if {field.name for field, _ in tensor.ListFields() if field.name.endswith("_val")} - {member}:
        raise NoFormError(f"elements of type {dtype} belong in {member}")
    numbers = getattr(tensor, member)
    try:
        given = struct.pack(f"<{len(numbers)}{code[0]}", *numbers) or bytes(size)
    except struct.error:
        raise NoFormError(f"an element does not fit {dtype}") from None
    return given + given[-size:] * (count - len(given) // size)
