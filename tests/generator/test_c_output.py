"""What generated files look like, and how they change."""

import re

import pytest

import support

KINDS = support.ROOT / "tests/c/kinds.yaml"
BASE = """
types:
  before: {fields: {x: {type: u8, max: 9}}}
  kind: {values: [a, b%(member)s]}
  inner: {fields: {x: {type: u8, max: 9, default: 1}%(field)s}}
  choice: {variants: {one: u8, inner: inner%(variant)s}}
  outer: {fields: {kind: kind, inner: {type: inner, default: {}}, choices: list(choice)}}
"""


def sections(folder, **additions):
    out = support.generate(folder, BASE % ({"member": "", "field": "", "variant": ""} | additions))
    found = {}
    for file in out.glob("t.gen.*"):
        parts = re.split(r"^/\* ---- (\w+) -+ \*/$", file.read_text(), flags=re.MULTILINE)
        for title, text in zip(["top", *parts[1::2]], parts[::2], strict=True):
            found[title, file.name] = text
    return found


@pytest.mark.parametrize(
    ("changed", "addition"),
    [
        ("t_inner", {"field": ", y: {type: list(before), max_size: 2, default: []}"}),
        ("t_inner", {"field": "".join(f", y{n}: {{type: u8, default: 0}}" for n in range(20))}),
        ("t_inner", {"field": ", y: {type: f32, default: 0}"}),
        ("t_choice", {"variant": ", more: map(before)"}),
        ("t_kind", {"member": ", c"}),
    ],
)
def test_an_addition_changes_only_its_own_type(tmp_path, changed, addition):
    old, new = sections(tmp_path / "old"), sections(tmp_path / "new", **addition)
    assert {title for title, file in new if new[title, file] != old[title, file]} == {changed}


def test_lines_fit_and_end_cleanly(tmp_path):
    out = support.generate(tmp_path, [KINDS, *support.SCHEMAS.glob("*.yaml")], "--tests")
    for file in out.rglob("*.*"):
        text = file.read_text("utf-8")
        assert [line for line in text.split("\n") if len(line) > 100 or line[-1:] == " "] == []
        assert "\n\n\n" not in text


@pytest.mark.parametrize(
    ("call", "must_be_used"),
    [
        ("k_plain_set_wide(plain, 1)", False),
        ("k_plain_validate(plain, NULL)", False),
        ("k_point_clone(point, point, NULL)", False),
        ("k_point_set_x(point, 1)", True),
        ("k_point_validate(point, NULL)", True),
        ("(void)k_point_set_x(point, 1)", False),
    ],
)
def test_only_a_call_that_can_fail_must_be_looked_at(tmp_path, call, must_be_used):
    out = support.generate(tmp_path, [KINDS])
    source = f'#include "kinds.gen.h"\nvoid f(k_plain *plain, k_point *point) {{ {call}; }}'
    command = [support.CC, f"-I{out}", f"-I{support.RUNTIME}", "-fsyntax-only", "-xc", "-"]
    assert ("unused-result" in support.run(*command, stdin=source).stderr) == must_be_used


def test_an_accessor_with_nothing_to_check_is_the_member_access(tmp_path):
    out = support.generate(tmp_path, [KINDS])
    command = [support.CC, f"-I{out}", f"-I{support.RUNTIME}", "-O2", "-S", "-o-", "-xc", "-"]

    def assembly(body):
        source = f'#include "kinds.gen.h"\nvoid f(k_plain *a, k_plain *b) {{ {body}; }}'
        return re.sub(r"\.L\w+", "", support.run(*command, stdin=source).stdout)

    assert assembly("k_plain_set_wide(a, k_plain_get_wide(b))") == assembly("a->wide = b->wide")


def test_the_header_states_bounds_defaults_rules_and_the_need_for_an_arena(tmp_path):
    text = (support.generate(tmp_path, [KINDS]) / "kinds.gen.h").read_text("utf-8")
    assert "int32_t x;    /**< From -10 to 10. Default: 1. */" in text
    assert "\n\ntypedef struct k_point {" in text  # with nothing to say of it
    assert "Holds views.\n *\n *     Valid if: low <= high\n */\ntypedef struct k_frozen" in text


def test_the_header_has_the_docs_of_rules_and_lets(tmp_path):
    schema = """
        functions:
          f:
            params: {n: u8}
            let: {half: {value: n // 2, doc: "Rounded\\ndown */"}}
            requires: [{rule: n > 1, doc: One has no half., message: too few}]
            returns: u8
            value: half
    """
    text = (support.generate(tmp_path, schema) / "t.gen.h").read_text("utf-8")
    assert re.search(r"n > 1\n \* +\(One has no half.; too few\)", text)
    assert re.search(r"half = n // 2\n \* +\(Rounded down \*[^/]", text)


def test_a_count_set_by_one_default_starts_the_other_lists_as_new_elements(tmp_path):
    schema = """
        types:
          side: {values: {left: 3}}
          cell: {fields: {x: {type: u8, default: 1}}}
          rows:
            fields:
              n: {type: u8, max: 4}
              a: {type: list(u8), size: n, default: [7, 2]}
              b: {type: list(dim), size: n}
              c: {type: list(side), size: n}
              d: {type: list(cell), size: n}
    """
    program = """
        #include <stdio.h>
        #include "t.gen.h"
        int main(void)
        {
            const t_rows rows = T_ROWS_INIT;
            char text[200];
            t_rows_to_yaml(&rows, text, sizeof text);
            return puts(text) < 0;
        }
    """
    assert support.run_c(tmp_path, schema, program) == (
        "{a: [7, 2], b: [unknown, unknown], c: [left, left], d: [{x: 1}, {x: 1}]}\n"
    )


def test_a_header_refuses_another_runtime(tmp_path):
    out = support.generate(tmp_path, [KINDS])
    runtime = (support.RUNTIME / "shapec.h").read_text()
    (out / "shapec.h").write_text(runtime.replace("#define SHAPEC_ABI ", "#define SHAPEC_ABI 1 + "))
    command = [support.CC, f"-I{support.RUNTIME}", "-fsyntax-only", out / "kinds.gen.c"]
    assert "different versions of shapec" in support.run(*command, check=False).stderr


def test_a_shared_count_is_clamped_and_compared_once(tmp_path):
    text = (support.generate(tmp_path, [KINDS]) / "kinds.gen.inl").read_text("utf-8")
    for verb, reads in (("equal", ["a->rank", "b->rank"]), ("hash", ["v->rank"])):
        body = re.search(rf"(?s) k_counted_{verb}\(.*?\n}}", text)[0]
        assert re.findall(r"\w->rank", body) == reads


def test_a_type_of_plain_fields_does_without_the_printer_of_floats(tmp_path):
    text = (support.generate(tmp_path, [KINDS]) / "kinds.gen.inl").read_text("utf-8")
    assert "shapec_to_flat_yaml_(&k_point_descriptor," in text
    for name in ("k_plain", "k_wrapper"):
        assert f"shapec_to_yaml(&{name}_descriptor," in text


def test_helpers_come_before_their_callers_and_need_no_prototype(tmp_path):
    out = support.generate(tmp_path, [support.SCHEMAS / "loco_tensor.yaml"])
    top = (out / "loco_tensor.gen.inl").read_text().partition("/* ----")[0]
    assert "(" not in top


def test_a_function_may_make_a_later_type_whose_default_is_a_view(tmp_path):
    schema = """
        types:
          first: {fields: {}, functions: {f: {returns: u64, value: "len(outer(n=1).inner.xs)"}}}
          inner: {fields: {xs: {type: list(u8), default: [1, 2]}}}
          outer: {fields: {n: u8, inner: {type: inner, default: {}}}}
    """
    program = """
        #include "t.gen.h"
        int main(void)
        {
            t_first first = T_FIRST_INIT;
            uint64_t n;
            return t_first_f(&n, &first, NULL) || n != 2;
        }
    """
    assert support.run_c(tmp_path, schema, program) == ""


def test_types_may_name_those_that_come_later(tmp_path):
    schema = """
        types:
          first:
            fields: {all: list(second), by_name: map(second), one: {type: second, view: true}}
            functions:
              weigh: {params: {how: mode, by: share, of: third}, returns: u8, value: of.twice()}
          second: {fields: {firsts: map(first)}}
          third:
            fields: {n: {type: u8, max: 9}}
            functions: {twice: {returns: u8, value: 2 * n}}
          share: {type: mode}
          mode: {values: [a]}
    """
    assert support.run_c(tmp_path, schema, "int main(void) { return 0; }") == ""


@pytest.mark.parametrize("level", ["-O1", "-O2"])
def test_reading_an_output_after_a_check_that_goes_on_draws_no_warning(tmp_path, level):
    out = support.generate(
        tmp_path, [support.SCHEMAS / "loco_padding.yaml", support.SCHEMAS / "loco_ops.yaml"]
    )
    source = """
        #include "loco_ops.gen.h"
        #include "loco_padding.gen.h"
        void expect(bool holds);
        void use(const loco_padding_nd *pad, const loco_tensor_shape *in,
                 const loco_feature_shape *map, const loco_feature_index *at);
        void use(const loco_padding_nd *pad, const loco_tensor_shape *in,
                 const loco_feature_shape *map, const loco_feature_index *at)
        {
            loco_tensor_shape padded;
            shapec_dim elements;
            uint64_t offset;
            uint32_t front;
            expect(!loco_padding_nd_output_shape(&padded, pad, in, NULL));
            expect(!loco_feature_shape_num_elements(&elements, map, NULL));
            expect(!loco_feature_index_offset_nchw(&offset, at, map, NULL));
            expect(!loco_padding_nd_get_front_at(&front, pad, 0));
            expect(padded.rank + front + offset == (uint64_t)elements);
        }
    """
    support.write_files(tmp_path, {"use.c": source})
    command = support.CC, *support.CFLAGS, level, f"-I{out}", f"-I{support.RUNTIME}"
    assert support.run(*command, "-c", tmp_path / "use.c", "-o", tmp_path / "use.o").stderr == ""
