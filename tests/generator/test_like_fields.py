"""Fields that are alike share their C, and a field never gets that of one that differs."""

import pytest

from shapec.lower import c_fields
from shapec.render import render_schema
from strategies import model_of

DEFINITIONS = [
    "u32",
    "i32",
    "{type: u32, doc: One.}",
    "{type: u32, doc: Two.}",
    "{type: u32, c_name: y}",
    "{type: u32, was: [y]}",
    "{type: u32, optional: true}",
    "{type: u32, max: 16, default: 16}",
    "{type: u32, max: 0x10, default: 16}",
    "{type: u32, max: 16, default: 0x10}",
    "{type: u32, max: 16, default: 0x0010}",
    "{type: u32, min: 2}",
    "{type: u32, above: 1}",
    "{type: u32, above: 0x1}",
    "{type: u32, one_of: [1, 2]}",
    "{type: u32, one_of: [1, 0x2]}",
    "{type: f32, default: 0.0}",
    "{type: f32, default: -0.0}",
    "{type: f64, min: 0.0}",
    "{type: f64, min: -0.0}",
    "list(u8)",
    "{type: list(u8), max_size: 8}",
    "{type: list(u8), max_size: 0x8}",
    "{type: list(u8), max_size: 8, broadcast: true}",
    "{type: list(u8), max_size: 8, default: [1]}",
    "{type: list(u8), max_size: 8, default: [0x1]}",
    "{type: map(u8), default: {a: 1}}",
    "{type: map(u8), default: {a: 0x1}}",
    "{type: string, max_size: 8}",
    "{type: string, max_size: 0x8}",
]


@pytest.mark.parametrize("order", [DEFINITIONS, DEFINITIONS[::-1]])
def test_sharing_changes_no_output(order, monkeypatch):
    types = [
        f"  t{i}: {{fields: {{x: {field}}}}}\n" for i, field in enumerate(["u8", *order, *order])
    ]
    types += [f"  u{i}: {{variants: {{x: u32}}}}\n" for i in range(2)]
    schema = model_of("types:\n" + "".join(types))
    shared = render_schema(schema)
    monkeypatch.setattr(c_fields.likeness, "key", lambda _: object())
    assert render_schema(schema) == shared


def test_a_field_that_recurs_keeps_its_view():
    body = "{fields: {twin: {type: list(u8), max_size: 0x8, default: [1]}}}"
    types = model_of(f"types: {{a: {body}, b: {body}, c: {body}}}").types.values()
    views = [c_fields.c_member(type, type.fields["twin"]) for type in types]
    assert views[1] is views[2]
