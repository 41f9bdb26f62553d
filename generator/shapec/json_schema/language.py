"""The JSON Schema of schema files, made from the keys that the checker reads."""

from shapec.check import keys
from shapec.json_schema import DRAFT, FLAG, TEXT, Json, described, ref
from shapec.model.types import BUILTINS, SOFT_BUILTINS, Integer


def language_schema() -> Json:
    builtins = BUILTINS | SOFT_BUILTINS
    type_name = {"type": "string", "examples": [*builtins, "list(u32)", "map(string)"]}
    number = {"type": ["number", "string"]}
    numbers = {"type": ["number", "string", "array"], "items": number}
    name = {"type": [*TEXT, "null"]}
    member = _either({"type": ["number", "string", "null"]}, keys.MEMBER)
    definitions = {
        "text": name,
        "scalar": name,
        "expression": {"type": TEXT},
        "identifier": {"type": ["string", "boolean"], "pattern": "^[A-Za-z][A-Za-z0-9_]*$"},
        "word": {"type": TEXT, "pattern": "^[A-Za-z0-9_]+$"},
        "c": _mapping(keys.C),
        "type_c": _mapping(keys.TYPE_C),
        "omission": {"enum": list(keys.OMISSIBLE)},
        "c_identifier": {"type": ["string", "boolean"], "pattern": "^[A-Za-z_][A-Za-z0-9_]*$"},
        "c_type": {"type": "string", "examples": ["NAME", "struct NAME", "enum NAME"]},
        "integer_type": {"enum": [t.name for t in builtins.values() if isinstance(t, Integer)]},
        "number": number,
        "flag": FLAG,
        "type": type_name,
        "value": {},
        "policy": {"enum": ["refuse", "ignore"]},
        "pass": {"enum": ["pass"]},
        "status": {"enum": list(keys.FAILURES)},
        "numbers": numbers,
        "values": {"type": ["array", "string", "null"]},
        "constant": _either(numbers, keys.CONSTANT),
        "definition": _definition(),
        "field": _either(type_name, keys.FIELD),
        "variant": _either({**type_name, "examples": ["void", *builtins]}, keys.VARIANT),
        "parameter": _either(type_name, keys.PARAMETER),
        "result": _either(type_name, keys.RESULT),
        "members": {
            "type": ["array", "object"],
            "items": name,
            "additionalProperties": member,
        },
        "rule": _either({"type": TEXT}, keys.RULE),
        "requirement": _either({"type": TEXT}, keys.REQUIREMENT),
        "let": _either({"type": TEXT}, keys.LET),
        "relation": _mapping(keys.RELATION),
        "function": _mapping(keys.FUNCTION),
        "examples": _mapping(keys.EXAMPLES),
        "call": _mapping(keys.CALL),
    }
    top = {"$schema": DRAFT, "title": "shapec schema", **_mapping(keys.FILE)}
    return {**top, "definitions": definitions}


def _shape(shape: str) -> Json:
    if shape.startswith("["):
        return {"type": ["array", "null"], "items": ref(shape[1:-1])}
    if shape.startswith("{"):
        return {"type": ["object", "null"], "additionalProperties": ref(shape[1:-1])}
    return ref(shape)


def _object(entries: dict[str, tuple[str, str]]) -> Json:
    properties = {key: described(_shape(shape), doc) for key, (shape, doc) in entries.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _mapping(form: keys.Form) -> Json:
    return _object(form.keys) | ({"required": list(form.required)} if form.required else {})


def _either(short: Json, form: keys.Form) -> Json:
    """Something that is written as one scalar, or in full as a mapping."""
    return {"anyOf": [short, _mapping(form)]}


def _definition() -> Json:
    """One mapping with the keys of every kind, so that all are offered until one sets the kind."""
    return {
        **_object({key: entry for form in keys.KINDS.values() for key, entry in form.keys.items()}),
        "anyOf": [{"required": [key]} for key in keys.KINDS],
        "dependencies": {
            key: {"propertyNames": {"enum": list(form.keys)}} for key, form in keys.KINDS.items()
        },
    }
