"""Random values for the generated functions, and the words that carry them to driver.h."""

import struct

from random_exprs import WORDS

from shapec.model import types as t
from shapec.model.values import Variant
from strategies import random_field_value, random_value

_MASK = 2**64 - 1


class Inputs:
    """Draws values. `wildness` is the share of leaves that are edges rather than small."""

    def __init__(self, rng, wildness):
        self.rng = rng
        self.wildness = wildness
        self.last = 0  # the integer drawn last, since checks turn on numbers that nearly meet

    def field(self, field, count=None):
        rng, length = self.rng, field.length
        if field.container is None:
            return self.item(field.item)
        if count is None:
            low = length.min.value if length.min else 0
            high = length.max.value if length.max else 4
            count = length.size.value if length.size else max(low, min(high, rng.randint(0, 4)))
        if field.container == "list":
            return tuple(self.item(field.item) for _ in range(count))
        return {
            key: self.item(field.item) for key in sorted(map(str.encode, rng.sample(WORDS, count)))
        }

    def item(self, item):
        rng, kind = self.rng, item.type
        if isinstance(kind, t.Struct):
            return self.struct(kind)
        if isinstance(kind, t.Union):
            variant = rng.choice(list(kind.fields.values()))
            return Variant(variant.name, self.field(variant))
        if not isinstance(kind, (t.Integer, t.Dim)) or item.one_of:
            return self.leaf(item)
        near = self.last + rng.randint(-1, 1)
        fits = kind.low <= near <= kind.high and _within(item, near)
        self.last = near if fits and rng.random() < 0.25 else self.leaf(item)
        return self.last

    def leaf(self, item):
        rng, kind = self.rng, item.type
        if rng.random() >= self.wildness and not item.one_of:
            small = self.small(kind)
            if small is not None and _within(item, small):
                return small
        leaf = t.Field("leaf", None)
        leaf.item = item
        return random_field_value(rng, leaf)

    def small(self, kind):
        rng = self.rng
        if isinstance(kind, (t.Integer, t.Dim)):
            return rng.randint(-3 if kind.signed else -1 if kind is t.DIM else 0, 5)
        if isinstance(kind, t.Text):
            return rng.choice(WORDS[:-1]).encode()
        return rng.randint(-5, 5) / 2 if isinstance(kind, t.Float) else None

    def struct(self, kind):
        counts = {
            field: self.rng.randint(
                field.item.min.value if field.item.min else 0,
                field.item.max.value if field.item.max else 4,
            )
            for field in kind.fields.values()
            if field.counted
        }
        return {
            name: counts[field]
            if field.counted
            else self.field(field, counts.get(field.length.count_field))
            for name, field in kind.fields.items()
            if not field.optional or self.rng.random() < 0.7
        }

    def spoiled(self, field, value):
        """`value` with one number, or a view's length, drawn with no heed to its constraints."""
        rng, kind = self.rng, field.item.type
        if field.container == "list" and value and rng.random() < 0.5:
            if field.storage == "list_view":
                return value + value[:1]
        elif field.container is None and not field.counted:
            if isinstance(kind, t.Struct) and value:
                name = rng.choice(list(value))
                return {**value, name: self.spoiled(kind.fields[name], value[name])}
            if isinstance(kind, t.Enum) and kind.base:
                return rng.choice([3, kind.base.high])
            if isinstance(kind, (t.Dim, t.Enum)):
                return rng.choice([-2, 3, -(2**31)])
            if isinstance(kind, (t.Integer, t.Float)):
                return random_value(rng, kind)
        return value


def _within(item, value):
    return (not item.min or value >= item.min.value) and (not item.max or value <= item.max.value)


def scalar_word(kind, value):
    if isinstance(kind, t.Float):
        return struct.unpack("<Q", struct.pack("<d", value))[0]
    return value & _MASK


def field_words(field, value):
    """In the order in which the readers of c_driver.py take them."""
    if field.container is None:
        return item_words(field.item.type, value)
    is_array = field.storage in ("fixed_array", "counted_array", "counted_view")
    words = [] if is_array else [len(value)]
    for element in value:
        if field.container == "map":
            words += item_words(t.STRING, element)
        words += item_words(
            field.item.type, value[element] if field.container == "map" else element
        )
    return words


def item_words(kind, value):
    if isinstance(kind, t.Text):
        return [len(value), *value]
    if isinstance(kind, t.Union):
        return [
            kind.kind.members[value.name].value,
            *field_words(kind.fields[value.name], value.value),
        ]
    if not isinstance(kind, t.Struct):
        return [] if kind is t.VOID else [scalar_word(kind, value)]
    words = []
    for name, field in sorted(kind.fields.items(), key=lambda pair: not pair[1].counted):
        words += [name in value] if field.optional else []
        words += field_words(field, value[name]) if name in value else []
    return words
