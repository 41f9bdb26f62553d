"""Turns some of a random schema's types into extern ones, and writes the header that they need."""

from shapec.model import types as t

HEADER = "foreign.h"

_SPELLINGS = {
    "u8": ["uint8_t", "unsigned char", "char"],
    "i8": ["int8_t", "signed char", "char"],
    "u16": ["uint16_t", "unsigned short"],
    "i16": ["int16_t", "short"],
    "u32": ["uint32_t", "unsigned"],
    "i32": ["int32_t", "int"],
    "u64": ["uint64_t", "unsigned long long"],
    "i64": ["int64_t", "long long"],
    "dim": ["int64_t", "long long"],
    "usize": ["size_t"],
    "f32": ["float"],
    "f64": ["double"],
    "bool": ["bool"],
    "cstring": ["char *", "const char *", "const unsigned char *"],
    "pointer": ["void *", "const void *", "float *"],
}
_UNLISTED = ["char", "int", "double", "void *"]


class Header:
    """Each C type has the name that shapec would give it, unless `varied`.

    Then some have only a tag, some are packed, and members are of any type that suits.
    """

    def __init__(self, rng, schema, *, varied):
        self.rng = rng
        self.schema = schema
        self.varied = varied
        self.names = {}
        self.text = "#pragma once\n"
        self.text += "".join(f"#include <std{name}.h>\n" for name in ("bool", "def", "int"))

    def take(self, types):
        """Marks in `types`, the schema's plain data, all that a header can declare."""
        for name, kind in self.schema.types.items():
            if isinstance(kind, t.Enum):
                self._enum(kind, types[name])
            elif isinstance(kind, t.Struct) and all(
                self.suits(kind, f) for f in kind.fields.values()
            ):
                self._struct(kind, types[name])
        return self.text

    def suits(self, owner, field):
        kind, length = field.item.type, field.length
        if field.storage in ("inline_list", "list_view", "map") or (
            length.size and not length.capacity
        ):
            return False
        if isinstance(kind, (t.Compound, t.Enum)):
            return kind in self.names or kind is owner
        return kind.name in _SPELLINGS

    def _pick(self, options):
        return self.rng.choice(options) if self.varied else options[0]

    def _name(self, kind, tag, body):
        own = f"{self.schema.prefix}_{kind.name}"
        body["extern"] = self.names[kind] = self._pick([own, f"{tag} {own}"])
        return own

    def _enum(self, kind, body):
        key = "flags" if kind.is_flags else "values"
        own = f"{self.schema.prefix}_{kind.name}"
        exact = {name: f"k_{own}_{i}" for i, name in enumerate(kind.members)}
        numbers = {exact[name]: member.value for name, member in kind.members.items()}
        body[key] = {
            name: {"value": numbers[exact[name]], "c_exact": exact[name]} for name in exact
        }
        if kind.base:
            body["extern"] = self.names[kind] = own
            self.text += f"typedef {_SPELLINGS[kind.base.name][0]} {own};\n"
            self.text += "".join(f"#define {name} {_literal(n)}\n" for name, n in numbers.items())
        else:
            self._name(kind, "enum", body)
            listed = ", ".join(f"{name} = {_literal(n)}" for name, n in numbers.items())
            self.text += f"typedef enum {own} {{{listed}}} {own};\n"

    def _struct(self, kind, body):
        rng, own = self.rng, self._name(kind, "struct", body)
        members = [f"{rng.choice(_UNLISTED)} unlisted{i};" for i in range(rng.randint(1, 2))]
        for field in kind.fields.values():
            members.append(self._member(field))
            if field.optional and not field.null_if_absent:
                members.append(f"bool has_{field.name};")
        rng.shuffle(members)
        packed = self._pick(["", "", "__attribute__((packed)) "])
        self.text += f"typedef struct {own} {own};\n"
        self.text += f"struct {packed}{own} {{ {' '.join(members)} }};\n"

    def _member(self, field):
        item, name = field.item, field.name
        if field.storage in ("pointer", "counted_view"):
            name = f"(*{name})" if item.length.capacity else f"*{name}"
        elif field.container:
            name += f"[{field.length.capacity.value}]"
        if item.length.capacity:
            return (
                f"{self._pick(['char', 'unsigned char'])} {name}[{item.length.capacity.value + 1}];"
            )
        return f"{self.names.get(item.type) or self._pick(_SPELLINGS[item.type.name])} {name};"


def _literal(number):
    return f"({number + 1} - 1)" if number < 0 else f"{number}{'ULL' * (number >= 2**63)}"
