"""What a schema's `c` key does to its output."""

import re

import pytest

import support

ALL = "[accessors, hash, clone, yaml, json]"
KINDS = (support.ROOT / "tests/c/kinds.yaml").read_text()
CORNERS = (support.ROOT / "tests/promise/corners.yaml").read_text()
API = '#define APP_API __attribute__((visibility("default")))\n'
POOL = """
types:
  pool:
    doc: A pooling window.
    fields:
      size: {type: u32, min: 1, default: 3, doc: Taps along each axis.}
      stride: {type: u32, min: 1, default: 1}
      pads: {type: list(u32), size: 4, default: [0, 0, 0, 0]}
      label: {type: string, max_size: 15}
      ceil_mode: {type: bool, default: false}
      alpha: {type: f32, default: 1}
    invariants:
      - stride <= size
"""


def generate(folder, files, *options):
    """With the runtime."""
    support.write_files(folder, files)
    schemas = [name for name in files if name.endswith(".yaml")]
    support.shapec("generate", *schemas, "-o", "out", *options, cwd=folder, check=True)
    return folder / "out"


def functions(header):
    return set(re.findall(r"\bt_pool_(\w+)\(", header.read_text()))


@pytest.mark.parametrize(
    ("group", "gone"),
    [("accessors", "[gs]et_"), ("hash", "hash"), ("clone", "clone"), ("yaml", ".*yaml")],
)
def test_omit_leaves_out_just_its_group(tmp_path, group, gone):
    whole = functions(support.generate(tmp_path / "a", POOL) / "t.gen.h")
    less = functions(support.generate(tmp_path / "b", f"c: {{omit: [{group}]}}{POOL}") / "t.gen.h")
    assert less == {name for name in whole if not re.match(gone, name)} != whole


@pytest.mark.parametrize("own", ["omit: [clone]", "c: {omit: [clone]}"])
def test_a_type_s_own_omit_replaces_its_schema_s(tmp_path, own):
    out = support.generate(tmp_path, f"c: {{omit: [hash]}}{POOL}    {own}\n")
    assert functions(out / "t.gen.h") & {"hash", "clone"} == {"hash"}


def test_with_all_omitted_a_header_is_short_and_nothing_needs_libyaml(tmp_path):
    two_fields = re.sub(r" *(pads|label|ceil_mode|alpha):.*\n", "", POOL)
    out = generate(tmp_path, {"t.yaml": f"c: {{omit: {ALL}}}{two_fields}"}, "--tests")
    assert len((out / "t.gen.h").read_text().splitlines()) <= 45
    assert functions(out / "t.gen.h") == {"init", "validate", "equal"}
    sources = [*out.glob("*.c"), out / "tests/t.test.c"]
    support.run(support.CC, *support.CFLAGS, f"-I{out}", *sources, "-lcmocka", "-o", out / "test")
    support.run(out / "test")


def test_files_that_the_options_leave_out_are_removed(tmp_path):
    out = generate(tmp_path, {"t.yaml": POOL})
    generate(tmp_path, {"t.yaml": f"c: {{omit: [yaml], inline: false}}{POOL}"})
    assert not (out / "t.gen.inl").exists()
    assert not (out / "shapec_yaml.c").exists()


def test_the_yaml_reader_stays_for_another_call_s_schema(tmp_path):
    out = generate(tmp_path, {"u.yaml": POOL})
    generate(tmp_path, {"t.yaml": f"c: {{omit: [yaml]}}{POOL}"})
    assert (out / "shapec_yaml.c").exists()


def test_a_hash_takes_in_a_type_that_omits_its_own(tmp_path):
    schemas = {
        "inner.yaml": """
c: {omit: [hash]}
types:
  node:
    fields:
      x: {type: f32, default: 0}
      name: {type: string, max_size: 7, optional: true}
      by_key: {type: map(choice), default: {}}
      next: {type: node, view: true, optional: true}
  choice: {variants: {none: void, some: list(i16)}}
""",
        "t.yaml": "imports: [inner.yaml]\ntypes: {s: {fields: {node: node}}}",
    }
    source = r"""
#include "t.gen.h"
#include <assert.h>
#include <string.h>

static uint64_t hash_of(const char *text, int garbage)
{
    shapec_arena arena = shapec_arena_heap();
    t_s v;

    assert(!t_s_from_yaml(&v, text, strlen(text), &arena, NULL));
    v.node.name.data[6] = (char)garbage;

    const uint64_t hash = t_s_hash(&v);
    shapec_arena_free(&arena);
    return hash;
}

int main(void)
{
    const char *texts[] = {
        "node: {}", "node: {x: 1}", "node: {name: a}", "node: {name: b}", "node: {next: {}}",
        "node: {by_key: {a: none}}", "node: {by_key: {b: none}}",
        "node: {by_key: {a: {some: [1]}}}", "node: {by_key: {a: {some: [2]}}}",
    };
    t_s circle = T_S_INIT;

    for (int i = 0; i < 9; i++)
        for (int j = 0; j < 9; j++)
            assert((hash_of(texts[i], 1) == hash_of(texts[j], 2)) == (i == j));
    circle.node.has_next = true;
    circle.node.next = &circle.node;
    assert(t_s_hash(&circle) == 0);
    return 0;
}
"""
    assert support.run_c(tmp_path, schemas, source) == ""


@pytest.mark.parametrize("schema", [KINDS, CORNERS], ids=["kinds", "corners"])
@pytest.mark.parametrize("options", ["inline: true", "inline: false", f"omit: {ALL}"])
def test_a_library_that_hides_its_symbols_passes_its_tests(tmp_path, schema, options):
    key = f"c: {{export: APP_API, include: [api.h], {options}}}\n"
    out = generate(tmp_path, {"t.yaml": key + schema, "api.h": API}, "--tests")
    flags = [*support.CFLAGS, f"-I{out}", f"-I{tmp_path}"]
    shared = ["-shared", "-fPIC", "-fvisibility=hidden", *out.glob("*.c"), "-lyaml"]
    support.run(support.CC, *flags, *shared, "-o", out / "libapp.so")
    program = [out / "tests/t.test.c", out / "libapp.so", "-lcmocka", "-o", out / "test"]
    support.run(support.CC, *flags, *program)
    support.run(out / "test")


def test_a_library_that_hides_its_symbols_exports_what_it_imports(tmp_path):
    schema = """
c: {export: APP_API, include: [api.h]}
imports: [loco_ops.yaml]
types: {layer: {fields: {pool: pool2d}}}
"""
    out = generate(tmp_path, {"t.yaml": schema, "api.h": API}, "--tests")
    flags = [*support.CFLAGS, f"-I{out}", f"-I{tmp_path}"]
    shared = ["-shared", "-fPIC", "-fvisibility=hidden", *out.glob("*.c"), "-lyaml"]
    support.run(support.CC, *flags, *shared, "-o", out / "libapp.so")
    program = [out / "tests/loco_ops.test.c", out / "libapp.so", "-lcmocka", "-o", out / "test"]
    support.run(support.CC, *flags, *program)
    support.run(out / "test")


def test_without_inline_the_header_only_declares(tmp_path):
    out = support.generate(tmp_path, "c: {inline: false}\n" + CORNERS)
    header = (out / "t.gen.h").read_text()
    assert sorted(path.name for path in out.glob("t.*")) == ["t.gen.c", "t.gen.h"]
    assert not re.search(r"^static|^\{|\.inl|shapec_descriptor", header, re.MULTILINE)


@pytest.mark.parametrize("inline", ["true", "false"])
def test_another_library_builds_on_one_that_is_not_inline(tmp_path, inline):
    base = """
c: {inline: false, export: APP_API, include: [api.h]}
types:
  mode: {values: [a, b]}
  tree:
    fields:
      mode: {type: mode, default: a}
      weights: {type: list(u8), default: [1, 2]}
      kids: {type: list(tree), default: []}
    invariants: [len(weights) > 0]
    relations: {heavy: {rules: ["10 // weights[0] > 1"]}}
    functions: {total: {returns: u32, value: sum(weights)}}
"""
    user = f"""
c: {{inline: {inline}}}
imports: [base.yaml]
types:
  s:
    fields: {{mode: mode, tree: tree}}
    invariants: [tree.total() < 9, tree.heavy() or mode == "b", tree == tree]
"""
    out = generate(tmp_path, {"base.yaml": base, "t.yaml": user, "api.h": API}, "--tests")
    flags = [*support.CFLAGS, f"-I{out}", f"-I{tmp_path}"]
    library = [out / "base.gen.c", *out.glob("shapec*.c"), "-lyaml", "-o", out / "libbase.so"]
    support.run(support.CC, *flags, "-shared", "-fPIC", "-fvisibility=hidden", *library)
    program = [out / "tests/t.test.c", out / "t.gen.c", out / "libbase.so", "-lcmocka"]
    support.run(support.CC, *flags, *program, "-o", out / "test")
    support.run(out / "test")


def test_schemas_of_one_stem_can_both_be_included(tmp_path):
    for prefix in ("net", "cam"):
        support.generate(tmp_path / prefix, {"config.yaml": f"prefix: {prefix}{POOL}"})
    source = """
#include "net/out/config.gen.h"
#include "cam/out/config.gen.h"
const net_pool net = NET_POOL_INIT;
const cam_pool cam = CAM_POOL_INIT;
"""
    flags = [*support.CFLAGS, f"-I{tmp_path}", f"-I{support.RUNTIME}", "-fsyntax-only"]
    support.run(support.CC, *flags, "-xc", "-", stdin=source)
