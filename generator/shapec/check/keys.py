"""The keys of the schema language. The checker and the JSON Schema both read them from here."""

from __future__ import annotations


class Form:
    """A kind of mapping: what to call it, its keys, and which of them it must have.

    Each key gives the shape of its value and a line of documentation. A shape is a word, or
    `[shape]` for a list, or `{shape}` for a mapping from names; json_schema defines the words.
    """

    def __init__(self, noun: str, keys: dict[str, tuple[str, str]], *required: str) -> None:
        self.noun = noun
        self.keys = {"doc": ("text", "What this is for, in words."), **keys}
        self.required = required


FILE = Form(
    "a schema",
    {
        "doc": ("text", "Text for the header's opening comment."),
        "prefix": ("identifier", "Starts every C name. The default is the file's stem."),
        "imports": (
            "[text]",
            "Schemas whose names this one may use: beside it, under a -I folder, or bundled.",
        ),
        "c": ("c", "What shapes the generated C."),
        "constants": ("{constant}", "Named numbers and lists. Each becomes a macro."),
        "types": ("{definition}", "Structs, unions, enums and aliases, in any order."),
        "functions": ("{function}", "Functions that belong to no type."),
    },
)

OMISSIBLE = ("accessors", "hash", "clone", "yaml", "json")
_OMIT = {"omit": ("[omission]", "Functions to leave out. A type's list replaces its schema's.")}

C = Form(
    '"c"',
    {
        **_OMIT,
        "inline": ("flag", "If false, the header has only declarations, and there is no .inl."),
        "export": ("c_identifier", "A macro to put on all that a caller links against."),
        "include": ("[text]", "Headers for the generated header to include: a.h, or <a.h>."),
    },
)
TYPE_C = Form('a type\'s "c"', _OMIT)

CONSTANT = Form(
    "a constant",
    {"value": ("numbers", "A number, a list, or an expression of other constants.")},
    "value",
)

_C_NAME = {"c_name": ("word", "Stands in for the name wherever C names are made from it.")}
_C_EXACT = {"c_exact": ("c_identifier", "The whole C identifier, as typed.")}
_EXTERN = {"extern": ("c_type", "The C type that a header in c.include declares for this one.")}
_BASE = {"base": ("integer_type", "The integer type that holds it.")}
_TYPE = {"type": ("type", "A built-in type, a named type, list(T) or map(T).")}
_BOUNDS = {
    "min": ("number", "The least value allowed; on a list or map, for each element."),
    "max": ("number", "The greatest value allowed; on a list or map, for each element."),
    "above": ("number", "Every value must be greater than this; on a list or map, each element."),
    "below": ("number", "Every value must be less than this; on a list or map, each element."),
    "one_of": ("values", "The only values allowed; on a list or map, for each element."),
}
_LENGTHS = {
    "size": ("number", "The exact length: a constant or, for a list, the name of a count field."),
    "min_size": ("number", "The least length; in bytes, for text."),
    "max_size": ("number", "The greatest length. Text or a list that has one lies in its struct."),
}
_VIEW = {"view": ("flag", "Keeps bounded data, a struct or a union out of line, behind a pointer.")}
_DEFAULT = {"default": ("value", "The value when none is given. Numbers may name a constant.")}
_OPTIONAL = {"optional": ("flag", "The field may be absent; the struct gets `bool has_NAME`.")}
_MAY_BE_NULL = {"optional": ("flag", "The argument may be absent; C passes a pointer, or NULL.")}
_WAS = {"was": ("[scalar]", "Former names, which files from before a rename may still use.")}
_BROADCAST = {
    "broadcast": (
        "flag",
        "One element may stand for the list: `size` copies, or a list of one.",
    )
}
_DESCRIPTION = _TYPE | _BOUNDS | _LENGTHS | _VIEW | _C_NAME

FIELD = Form("a field", _DESCRIPTION | _DEFAULT | _OPTIONAL | _C_EXACT | _WAS | _BROADCAST, "type")
VARIANT = Form("a variant", _DESCRIPTION | _C_EXACT | _WAS | _BROADCAST, "type")
PARAMETER = Form("a parameter", _DESCRIPTION | _DEFAULT | _MAY_BE_NULL, "type")
RESULT = Form("a result", _TYPE | _BOUNDS, "type")

_BEHAVIOUR = {
    "invariants": ("[rule]", "Rules that every valid value meets, checked in order."),
    "relations": ("{relation}", "Named sets of rules about this value and some parameters."),
    "functions": ("{function}", "Values worked out from this value and some parameters."),
    "examples": ("examples", "Values that must load, or must not. Checked on every run."),
    **_OMIT,
    "c": ("type_c", "Holds `omit`, as a schema's `c` does."),
}

STRUCT = Form(
    "a struct",
    {
        "fields": ("{field}", "Makes this type a struct: each field's name and type."),
        "readonly": ("flag", "Gives a checked constructor in place of setters."),
        "transparent": ("flag", "Gives a struct of one field the YAML form of that field."),
        "unknown_keys": ("policy", "Whether loading refuses a key that is no field, or skips it."),
        **_EXTERN,
        **_C_EXACT,
        **_BEHAVIOUR,
    },
)
UNION = Form(
    "a union",
    {
        "variants": ("{variant}", "Makes this type a union: each variant's type, or void."),
        "includes": ("[text]", "Unions whose variants this one has too, before its own."),
        **_C_EXACT,
        **_BEHAVIOUR,
    },
)
ENUM = Form(
    "an enum",
    {
        "values": ("members", "Makes this type an enum: a list of names, or each name's number."),
        **_BASE,
        **_EXTERN,
        **_C_EXACT,
    },
)
FLAGS = Form(
    "a set of flags",
    {
        "flags": ("members", "Makes this type a set of flags: a list of names, or each one's bit."),
        **_BASE,
        **_EXTERN,
        **_C_EXACT,
    },
)
ALIAS = Form(
    "an alias",
    {
        "type": ("type", "Makes this type an alias: of a scalar, an enum, string or bytes."),
        **_BOUNDS,
        **_LENGTHS,
        **_DEFAULT,
        **_C_EXACT,
    },
)
KINDS = {
    "fields": STRUCT,
    "variants": UNION,
    "values": ENUM,
    "flags": FLAGS,
    "type": ALIAS,
    "includes": UNION,
}

MEMBER = Form(
    "an enum member",
    {
        "value": ("number", "The member's number. The default is one more than the last."),
        **_C_NAME,
        **_C_EXACT,
        **_WAS,
    },
)

_RULE = {
    "rule": ("expression", "A condition that must hold."),
    "message": ("text", "What the error says when the rule is false, in place of the rule."),
}
_IF_UNKNOWN = {"if_unknown": ("pass", "Lets the rule pass when an unknown extent leaves it open.")}
RULE = Form("a rule", _RULE, "rule")
REQUIREMENT = Form("a requirement", _RULE | _IF_UNKNOWN, "rule")
LET = Form("a let", {"value": ("expression", "What the name stands for.")}, "value")

_CALLABLE = {
    "params": ("{parameter}", "Each parameter's name and type. Arguments are checked on entry."),
    "let": ("{let}", "Named expressions. Each sees those before it, and runs when first used."),
    "examples": ("[call]", "Calls and their outcomes. Checked on every run."),
}
RELATION = Form(
    "a relation",
    {"rules": ("[rule]", "The relation holds when all of these do."), **_CALLABLE},
    "rules",
)
FUNCTION = Form(
    "a function",
    {
        "requires": ("[requirement]", "Rules that must hold before the value is worked out."),
        "if_unknown": ("pass", "Lets each requirement pass when an unknown extent leaves it open."),
        "returns": ("result", "The type of the result, which may have no view in it."),
        "value": ("expression", "The result."),
        **_CALLABLE,
    },
    "returns",
    "value",
)

EXAMPLES = Form(
    "a type's examples",
    {
        "valid": ("[value]", "Values that must load."),
        "invalid": ("[value]", "Values that must be refused, and not for an unknown key."),
    },
)
CALL = Form(
    "an example",
    {
        "self": ("value", "The value that the function or relation is called on."),
        "args": ("{value}", "Each parameter's value."),
        "gives": ("value", "The result that the call must give."),
        "fails": ("status", "The status that the call must fail with."),
    },
)

FAILURES = ("INVALID", "OVERFLOW", "UNKNOWN", "OUT_OF_RANGE", "WRONG_KIND", "MISSING")
