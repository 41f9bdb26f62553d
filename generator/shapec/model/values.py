"""Values of schema types, as Python holds them, and the ways that work on them can fail."""

from __future__ import annotations

from typing import Any, NamedTuple

from shapec.faults import Status
from shapec.read.nodes import MAX_DEPTH

__all__ = ["MAX_DEPTH", "UNKNOWN_DIM", "Status", "Value", "Variant"]

# What a value is depends on its type:
#
#   integer         int             string, bytes   bytes
#   dim             int, -1 too     list            tuple
#   f32, f64        float           map             dict by bytes, in key order
#   bool            bool            union           Variant
#   enum            its number      struct          dict by name, in field order
#   flags           their sum       pointer         0, for NULL
#
# A struct holds its count fields, and leaves out an absent optional field. Values are shared
# freely, so none is changed once it is made.
Value = Any

UNKNOWN_DIM = -1


class Variant(NamedTuple):
    name: str
    value: Value  # None if void
