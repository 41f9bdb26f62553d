"""JSON Schemas for editors. They are of draft 7, which editors support best."""

from typing import Any

Json = dict[str, Any]

DRAFT = "http://json-schema.org/draft-07/schema#"

# An editor guesses a scalar's type where shapec does not, so `no` and `1.10` must pass for text.
TEXT = ["string", "number", "boolean"]

FLAG: Json = {
    "type": ["boolean", "string"],
    "pattern": "^([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo]|[Oo]([Nn]|[Ff]{2}))$",
}


def ref(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


def described(schema: Json, doc: str) -> Json:
    return {"description": doc, **extensible(schema)} if doc else schema


def extensible(schema: Json) -> Json:
    """The same, in a form that takes more keys. Whatever stands beside a $ref is ignored."""
    return {"allOf": [schema]} if "$ref" in schema else schema
