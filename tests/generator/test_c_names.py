"""The C name that each thing gets."""

import re

import pytest

import support
from shapec.check import load_schemas
from shapec.lower import clashes
from shapec.lower.outline import outline
from shapec.render import render_schema
from strategies import flow


def header(folder, schemas, stem="t"):
    return (support.generate(folder, schemas) / f"{stem}.gen.h").read_text("utf-8")


@pytest.mark.parametrize(
    ("field", "member", "accessor"),
    [
        ("rows", "rows", "rows"),
        ("default", "default_", "default"),
        ("template", "template_", "template"),
        ("errno", "errno_", "errno"),
        ("min", "min_", "min"),
        ("ERROR", "ERROR_", "ERROR"),
        ("THIS", "THIS___", "THIS"),
        ("WM_PAINT", "WM_PAINT_", "WM_PAINT"),
        ("size_t", "size_t_", "size_t"),
        ("delta_t", "delta_t", "delta_t"),
        ("__LINE_", "__LINE___", "__LINE_"),
        ("_class", "_class", "_class"),
        ("v", "v", "v"),
        ("UTF-8", "UTF_8", "UTF_8"),
        ("3x3", "_3x3", "3x3"),
        ("", "EMPTY", "EMPTY"),
    ],
)
def test_only_the_member_avoids_reserved_words(tmp_path, field, member, accessor):
    text = header(tmp_path, f"types: {{s: {{fields: {flow({field: 'u8'})}}}}}")
    assert f"    uint8_t {member};" in text
    assert f" t_s_get_{accessor}(" in text


def test_c_name_stands_in_everywhere(tmp_path):
    schema = """
        types:
          e: {values: {a+: {c_name: plus}, a-: {c_name: minus}}}
          u: {variants: {a+: {type: u8, c_name: plus}, a-: {type: u8, c_name: minus}}}
    """
    text = header(tmp_path, schema)
    for name in ("T_E_PLUS", "T_U_KIND_MINUS", "uint8_t plus;", "t_u_set_minus("):
        assert name in text


def test_parameters_hide_nothing(tmp_path):
    params = dict.fromkeys(["out", "out_", "t_s", "xs_count"], "u8") | {"xs": "list(u8)"}
    text = header(tmp_path, f"functions: {{f: {{params: {flow(params)}, returns: u8, value: 1}}}}")
    names = re.findall(r"(\w+)[,)]", re.search(r" t_f\(.*?\)", text, re.DOTALL)[0])
    assert names == ["out", "out_", "out_2", "t_s_", "xs_count", "xs", "xs_count2", "err"]


def test_a_member_may_have_the_name_of_its_type_in_cxx(tmp_path):
    schema = """
        types:
          shape: {fields: {}}
          mode: {values: [a]}
          s: {fields: {t_shape: shape, t_mode: mode, t_shape_list: list(shape), other: shape}}
    """
    text = header(tmp_path, schema)
    for member in ("(t_shape) t_shape;", "(t_mode) t_mode;", "SHAPEC_GLOBAL(t_shape) other;"):
        assert member in text


def test_a_variant_may_be_named_as_the_parameter_of_its_macro(tmp_path):
    program = """
        #include "t.gen.h"
        #include <stdio.h>
        #define SHOW(kind, member, type) puts(#member);
        int main(void) { T_U_VARIANTS(SHOW) }
    """
    assert support.run_c(tmp_path, "types: {u: {variants: {X: u8, X_: u8}}}", program) == "X\nX_\n"


def test_a_type_may_take_the_name_of_a_view_that_nothing_uses(tmp_path):
    schema = "types: {a: {fields: {}}, a_list: {fields: {items: {type: list(a), max_size: 2}}}}"
    assert "typedef struct t_a_list {" in header(tmp_path, schema)


def test_a_view_is_refused_where_an_import_gave_its_name_away(tmp_path):
    files = {
        "base.yaml": "types: {a: {fields: {}}, a_list: {fields: {}}}",
        "top.yaml": "imports: [base.yaml]\ntypes: {s: {fields: {all: list(a)}}}",
    }
    support.write_files(tmp_path, files)
    (fault,) = clashes.find(load_schemas([str(tmp_path / "top.yaml")], []).schemas)
    assert fault.message.endswith("would both get the C name base_a_list")


@pytest.mark.parametrize(
    ("schema", "name", "owner"),
    [
        ("prefix: print\ntypes: {message: {fields: {}}}", "print_message", "cmocka"),
        ("prefix: mock\nfunctions: {type: {returns: u8, value: 1}}", "mock_type", "cmocka"),
        ("prefix: wm\nconstants: {paint: 1}", "WM_PAINT", "windows.h"),
        ("prefix: file_share\nconstants: {read: 1}", "FILE_SHARE_READ", "windows.h"),
        ("prefix: file\ntypes: {share: {values: [read]}}", "FILE_SHARE_READ", "windows.h"),
    ],
)
def test_a_name_that_another_header_has_is_refused(tmp_path, schema, name, owner):
    support.write_files(tmp_path, {"t.yaml": schema})
    (fault,) = clashes.find(load_schemas([str(tmp_path / "t.yaml")], []).schemas)
    assert fault.message.endswith(f"the C name {name}, which {owner} has already")


def test_a_length_is_not_named_so_as_to_hide_anything(tmp_path):
    fields = {}
    for name in ("a", "i", "hash", "count", "t_s_equal", "xs_count"):
        fields[name] = {"type": "u8", "max": 2}
        fields[f"by_{name}"] = {"type": "list(f32)", "size": name}
    fields["xs"] = {"type": "list(f32)", "max_size": 2}
    fields["ys"] = {"type": "list(f32)", "max_size": 2, "optional": True}
    schema = f"types: {{s: {{fields: {flow(fields)}}}}}"
    assert support.run_c(tmp_path, schema, "int main(void) { return 0; }") == ""


def test_checking_sees_each_function_that_the_templates_define():
    paths = [support.ROOT / "tests/c/kinds.yaml", *support.SCHEMAS.glob("*.yaml")]
    for schema in load_schemas(map(str, paths)).schemas:
        text = "".join(map("".join, render_schema(schema).values()))
        defined = set(re.findall(r"^\w[\w *]*?(\w+)\([^;{}]*\)\n\{", text, re.MULTILINE))
        assert defined
        assert defined <= dict(outline(schema).names).keys()


def test_stems_that_differ_only_in_punctuation_have_their_own_guards(tmp_path):
    stems = ["a-b", "a_b", "a.b", "3d"]
    out = support.generate(tmp_path, {f"{stem}.yaml": "prefix: p" for stem in stems})
    guards = {re.search(r"#ifndef (.*)", h.read_text())[1] for h in out.glob("*.gen.h")}
    assert len(guards) == len(stems)
    assert all(re.fullmatch(r"[A-Z]\w*", guard) for guard in guards)
