"""Random schemas and edge-heavy values, for the property-based tests.

The `random_*` functions draw from a `random.Random`, so that a test can fill a batch for one
compile from one seed. `schemas` and `values` are the same as Hypothesis strategies.
"""

import math
import struct
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import strategies as st

from shapec.check import load_schemas
from shapec.evaluate.dump import dump_field, dump_type
from shapec.evaluate.failure import Failure
from shapec.evaluate.floats import to_f32
from shapec.evaluate.validation import validate_field
from shapec.model import types as t
from shapec.model.values import Variant
from shapec.read.scalars import double_quoted

AWKWARD_TEXT = [
    *("", " ", "a", "plain", "two words", " padded ", "null", "Null", "~", "<<", "no", "On", "y"),
    *("true", "unknown", "010", "1e-5", "1.10", "-1", "0x1F", ".inf", "1_000", "1:30", "3x3"),
    *("2020-01-01", "a: b", "a #b", "- a", "[a]", "{a}", "a,b", "*a", "&a", "!a", "|", ">", "%s"),
    *("'", '"', "\\", "a\\", "*/", "/*", "??/", "{{", "---", "?", "a.b", "a-b", "a/b", "_"),
    *("\0", "a\0b", "\x01f", "\t", "a\nb", "\r\n", "\x1b", "\x7f", "\x85", "\xa0", "\u2028"),
    *("\u2029", "\ufeff", "\ufffe", "\uffff", "é", "日本語", "😀", "\U0010ffff"),
]
_NOT_UTF8 = [b"\xff", b"\xc0\x80", b"\xed\xa0\x80", b"a\xe2\x82", b"\xf4\x90\x80\x80"]
_FLOATS = [0.0, 1.0, 0.5, 0.1, 1e-5, 1e-4, 1e15, 1e16, 1e21, 2.0**24, 2.0**63, 2.0**64, 1e-45]
_FLOATS += [2.0**-126, 3.4028234663852886e38, math.inf, math.nan]
_F64_ONLY = [5e-324, 2.2250738585072014e-308, 1.7976931348623157e308, 1e23, 2.0**53 + 2]
_PLAIN_NAMES = [
    "rows",
    "stride",
    "depth",
    "mode",
    "axis",
    "scale",
    "label",
    "group",
    "bias",
    "rate",
]
BUILTINS = t.BUILTINS | t.SOFT_BUILTINS
_BASES = [kind for kind in t.BUILTINS.values() if isinstance(kind, t.Integer)]
_SHALLOW = 4  # levels of a value, past which it grows no more than it must


class Raw(str):
    """YAML that `flow` writes as it is."""

    __slots__ = ()


def flow(data):
    """Plain data as one line of YAML."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(value)}" for key, value in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(map(flow, data)) + "]"
    if isinstance(data, str):
        return data if isinstance(data, Raw) else double_quoted(data)
    return str(data).lower()


def schema_text(types, prefix="r"):
    lines = [f"  {flow(name)}: {flow(body)}\n" for name, body in types.items()]
    return f"prefix: {prefix}\ntypes:\n{''.join(lines)}"


def model_of(text, stem="sample"):
    """The checked schema that `text` holds."""
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{stem}.yaml")
        path.write_text(text, encoding="utf-8")
        return load_schemas([str(path)], []).roots[0]


def schemas(count=6, **options):
    """What `random_types` gives."""
    return st.randoms(use_true_random=True).map(lambda rng: random_types(rng, count, **options))


def values(kind):
    return st.randoms(use_true_random=True).map(lambda rng: random_value(rng, kind))


# Values


def random_value(rng, kind, depth=0):
    """A value of a type that meets every field's constraints, but perhaps not the invariants."""
    return _item(rng, t.Item(kind), depth)


def random_field_value(rng, field, depth=0, count=None):
    if field.container is None:
        return _item(rng, field.item, depth)
    if count is None:
        count = _count(rng, field.length, 0 if depth >= _SHALLOW else 3)
    if field.container == "list":
        return tuple(_item(rng, field.item, depth + 1) for _ in range(count))
    keys = sorted(key.encode() for key in rng.sample(AWKWARD_TEXT, count))
    return {key: _item(rng, field.item, depth + 1) for key in keys}


def _count(rng, length, spare):
    if length.size:
        return length.size.value
    low = length.min.value if length.min else 0
    return rng.randint(low, min(low + spare, length.max.value) if length.max else low + spare)


def _item(rng, item, depth):
    kind = item.type
    if item.one_of:
        return rng.choice(item.one_of)
    if isinstance(kind, t.Struct):
        return _struct(rng, kind, depth + 1)
    if isinstance(kind, t.Union):
        variants = list(kind.fields.values())
        field = variants[0] if depth >= _SHALLOW else rng.choice(variants)
        return Variant(field.name, random_field_value(rng, field, depth + 1))
    if t.is_flags(kind):
        return sum(flag.value for flag in kind.members.values() if rng.random() < 0.5)
    if kind is t.POINTER:
        return 0
    if isinstance(kind, t.Enum):
        return rng.choice(list(kind.members.values())).value
    if isinstance(kind, t.Text):
        return _text(rng, item)
    if isinstance(kind, t.Float):
        return _float(rng, item)
    if kind is t.BOOL:
        return rng.random() < 0.5
    if kind is t.VOID:
        return None
    return -1 if kind is t.DIM and rng.random() < 0.2 else _integer(rng, item)


def _struct(rng, kind, depth):
    counts = {}
    for field in kind.fields.values():
        if field.counted:
            length = t.Length(min=field.item.min, max=field.item.max)
            counts[field] = _count(rng, length, 0 if depth >= _SHALLOW else 4)
    return {
        name: counts[field]
        if field.counted
        else random_field_value(rng, field, depth, counts.get(field.length.count_field))
        for name, field in kind.fields.items()
        if not field.optional or (depth < _SHALLOW and rng.random() < 0.6)
    }


def _integer(rng, item):
    low = item.min.value if item.min else item.type.low
    high = item.max.value if item.max else item.type.high
    if item.type is t.USIZE:  # so that it compiles for any machine
        high = max(low, min(high, t.U32.high))
    power = rng.choice([-1, 1]) << rng.choice([7, 8, 16, 31, 32, 53, 63])
    picks = [low, low + 1, high - 1, high, power - 1, power, rng.randint(low, high)]
    picks += [rng.randint(-2, 9) for _ in range(5)]
    return rng.choice([pick for pick in picks if low <= pick <= high])


def _float(rng, item):
    single = item.type is t.F32
    code, size = ("<f", 4) if single else ("<d", 8)
    picks = [
        rng.choice([-1, 1]) * rng.choice(_FLOATS if single else _FLOATS + _F64_ONLY),
        struct.unpack(code, rng.randbytes(size))[0],
        round(rng.uniform(-10, 10), 2),
        2.0 ** rng.randint(-149, 127),
    ]
    picks = [to_f32(pick) if single else pick for pick in picks]
    picks += [float(bound.value) for bound in (item.min, item.max) if bound]
    return rng.choice(
        [
            pick
            for pick in picks
            if (not item.min or pick >= item.min.value) and (not item.max or pick <= item.max.value)
        ]
    )


def _text(rng, item):
    data = "".join(rng.choices(AWKWARD_TEXT, k=rng.choice([1, 1, 1, 3]))).encode()
    if item.type is t.BYTES and rng.random() < 0.3:
        data = rng.choice([*_NOT_UTF8, rng.randbytes(rng.randint(1, 9))])
    if item.type is t.CSTRING:
        data = data.replace(b"\0", b"")
    length = item.length
    low, high = length.size or length.min, length.size or length.max
    if high and len(data) > high.value:
        data = data[: high.value].decode(errors="ignore").encode()
    return data.ljust(low.value if low else 0, b"x")


# Types


def random_types(
    rng, count, *, type_names=None, member_names=_PLAIN_NAMES, defaults=True, plain_layouts=False
):
    """A schema's `types` as plain data, for `schema_text`: every kind of type and of field.

    With the default names the schema is always accepted. `member_names` needs ten or more. With
    `plain_layouts`, most structs hold only what a C header could declare.
    """
    names = rng.sample(type_names, count) if type_names else [f"t{i}" for i in range(count)]
    maker = _TypeMaker(rng, member_names, plain_layouts)
    for name in names:
        maker.add(name)
    if defaults:
        add_defaults(rng, maker.types)
    return maker.types


def add_defaults(rng, types):
    for name, kind in model_of(schema_text(types)).types.items():
        if not isinstance(kind, t.Struct):
            continue
        for field in kind.fields.values():
            is_tied = field.length.count_field or not field.is_written()
            if field.optional or is_tied or rng.random() < 0.6:
                continue
            value = random_field_value(rng, field, _SHALLOW - 1)
            try:
                validate_field(field, value)
            except Failure:
                continue
            if field.item.type is not kind:
                types[name]["fields"][field.name]["default"] = Raw(dump_field(field, value))


class _TypeMaker:
    def __init__(self, rng, member_names, plain_layouts):
        self.plain_layouts = plain_layouts
        self.rng = rng
        self.member_names = member_names
        self.types = {}
        self.weights = {}  # a bound on each type's inline scalars, to keep types small

    def add(self, name):
        make = self.rng.choice(
            [self.struct] * 4
            + [self.union] * 2
            + [self.enum, self.flags, self.alias, self.transparent]
        )
        self.weights[name] = 1
        self.types[name] = make(name)

    def names(self, low, high):
        return self.rng.sample(self.member_names, self.rng.randint(low, high))

    def enum(self, _):
        names = self.names(1, 5)
        if self.rng.random() < 0.5:
            return {"values": names}
        base = self.rng.choice(_BASES) if self.rng.random() < 0.5 else None
        low, high = (base or t.I32).low, (base or t.I32).high
        marks = sorted({n for n in (low, -7, -1, 0, 1, 2, 100, high - 1, high) if n >= low})
        values = dict(zip(names, self.rng.sample(marks, len(names)), strict=True))
        return {"values": values, **({"base": base.name} if base else {})}

    def flags(self, _):
        names, base = self.names(1, 5), self.rng.choice(_BASES)
        if self.rng.random() < 0.3:
            return {"flags": names}
        top = base.high.bit_length() - 1
        bits = self.rng.sample([0, 1, 2, top // 2 + 1, top], len(names))
        return {"base": base.name, "flags": {n: 1 << b for n, b in zip(names, bits, strict=True)}}

    def alias(self, _):
        if self.rng.random() < 0.15:
            return {"type": "cstring", "max_size": self.rng.randint(1, 4)}
        return self.bounded(self.rng.choice([*t.BUILTINS, "usize", "cstring"]))

    def transparent(self, owner):
        count, name = self.names(2, 2)
        fields = self.counted(owner, count, [name]) if self.rng.random() < 0.4 else None
        fields = fields or {name: self.field(owner)}
        return {"transparent": fields[name]["type"] != "pointer", "fields": fields}

    def struct(self, owner):
        rng, names = self.rng, self.names(0, 7)
        fields = {}
        if len(names) >= 3 and rng.random() < 0.3:
            fields = self.counted(owner, names.pop(), [names.pop(), names.pop()])
            for field in fields.values():
                field.update({"optional": True} if "size" in field and rng.random() < 0.2 else {})
        for name in names:
            fields[name] = field = self.field(owner, may_recur=True)
            is_dim = self.types.get(field["type"], field).get("type") == "dim"
            if field["type"] == owner or (not is_dim and rng.random() < 0.25):
                field["optional"] = True
        return {"fields": fields, **({"readonly": True} if rng.random() < 0.15 else {})}

    def union(self, owner):
        variants = {}
        for name in self.names(1, 5):
            is_void = self.rng.random() < 0.25
            variants[name] = "void" if is_void else self.field(owner, may_recur=bool(variants))
        return {"variants": variants}

    def counted(self, owner, count, lists):
        rng = self.rng
        counter = rng.choice(["u8", "u32", "u64", "i8", "i32", "i64", "usize"])
        fields = {count: {"type": counter, "max": rng.randint(1, 4)}}
        if rng.random() < 0.2:
            fields[count]["min"] = 1
        for name in lists:
            element = self.element(owner, 4)
            fields[name] = {**element, "type": f"list({element['type']})", "size": count}
            fields[name].update({"view": True} if rng.random() < 0.5 else {})
        if all("view" in fields[name] for name in lists) and rng.random() < 0.5:
            del fields[count]["max"]
        return fields

    def field(self, owner, *, may_recur=False):
        rng = self.rng
        if may_recur and rng.random() < 0.08:
            views = [{"type": f"list({owner})"}, {"type": f"map({owner})"}]
            return rng.choice([*views, {"type": owner, "view": True}])
        is_plain = self.plain_layouts and rng.random() < 0.95
        container = rng.choice(["", "", "", "list", "list", "" if is_plain else "map"])
        field = self.element(owner, 4 if container else 1)
        if container:
            field["type"] = f"{container}({field['type']})"
            field.update({"size": 2} if is_plain else self.length(inline=container == "list"))
        elif field["type"] in ("string", "bytes", "cstring") and "one_of" not in field:
            field.update(self.length(inline=True))
        elif self.types.get(field["type"], {}).keys() & {"fields", "variants"}:
            field.update({"view": True} if rng.random() < 0.2 else {})
        return field

    def element(self, owner, copies):
        small = [name for name in self.types if self.weights[name] <= 60]
        if small and self.rng.random() < 0.4:
            name = self.rng.choice(small)
            self.weights[owner] += copies * self.weights[name]
            return {"type": name}
        self.weights[owner] += copies
        name = self.rng.choice([*BUILTINS, "string", "dim"])
        is_text = isinstance(BUILTINS[name], t.Text)
        return self.bounded("cstring" if is_text and self.plain_layouts else name)

    def length(self, *, inline):
        low = self.rng.randint(1, 2)
        high = low + self.rng.randint(0, 2)
        picks = [{}, {}, {"min_size": low}, {"max_size": high}, {"min_size": low, "max_size": high}]
        if inline:
            picks += [{"size": high}, {"max_size": high, "view": True}]
        return self.rng.choice(picks)

    def bounded(self, name):
        rng, kind = self.rng, BUILTINS[name]
        if kind in (t.BOOL, t.POINTER) or rng.random() < 0.6:
            return {"type": name}
        drawn = {random_value(rng, kind) for _ in range(3)}
        if not isinstance(kind, t.Text):
            drawn = {x for x in drawn if math.isfinite(x) and (kind is not t.DIM or x >= 0)}
        picks = [Raw(dump_type(kind, value)) for value in sorted(drawn)]
        if not picks:
            return {"type": name}
        if isinstance(kind, t.Text) or rng.random() < 0.25:
            return {"type": name, "one_of": picks}
        bounds = [{"min": picks[0]}, {"max": picks[-1]}, {"min": picks[0], "max": picks[-1]}]
        if len(picks) == 3:  # so that one lies between the others
            bounds += [{"above": picks[0]}, {"above": picks[0], "below": picks[-1]}]
        return {"type": name, **rng.choice(bounds)}
