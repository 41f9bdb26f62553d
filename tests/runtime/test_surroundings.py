"""The runtime in processes that a cmocka program cannot set up for itself."""

import resource
from pathlib import Path

import pytest

import support

HERE = Path(__file__).parent
WITHOUT_YAML = """
#include "every.gen.h"
#include "shapec_bind.h"
#include <stdio.h>

int main(void)
{
    shapec_binder binder;
    shapec_error err;
    e_value v = E_VALUE_INIT;
    char text[100];

    shapec_bind_begin(&binder, &e_value_descriptor, NULL, &err);
    shapec_bind_text(&binder, SHAPEC_STR("ratio"), SHAPEC_STR("0.25"));
    if (!shapec_bind_end(&binder, &v) || e_value_clone(&v, &v, NULL))
        return 1;
    shapec_error_format(&err, text, sizeof text);
    return puts(text) < 0;
}
"""


def build(folder, name, **options):
    out = support.generate(folder, [HERE / "every.yaml"])
    return support.compile_c(out, HERE / "programs" / name, **options)


@pytest.fixture(scope="module")
def echo(tmp_path_factory):
    # AddressSanitizer reserves far more address space than the cap allows.
    return build(tmp_path_factory.mktemp("echo"), "echo.c", sanitize=False)


def capped(echo, text):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    done = support.run(echo, stdin=text, env={"LC_ALL": "C"}, preexec_fn=cap)
    return done.stdout.splitlines()[1]


def test_a_decimal_comma_changes_nothing(echo, tmp_path):
    support.need_tools("localedef")
    support.run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE")
    german = {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE"}
    for text, printed in (
        ("list: [f32: 1.5, f64: 1234.25e-9]", "{list: [{f32: 1.5}, {f64: 1.23425e-06}]}"),
        ("ratio: 0.25", "1:8: ratio: must be at most 0.1, is 0.25"),
    ):
        assert support.run(echo, stdin=text, env=german).stdout == f"0,5\n{printed}\n"


def bomb(name, level):
    """Each level names the one before it nine times."""
    levels = (level.format(f"{name}{i + 1}", ", ".join([f"*{name}{i}"] * 9)) for i in range(30))
    return "\n- ".join(["list:", "&a0 {map: &m0 {}}", *levels])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 100_000, "nest more than 64 deep"),
        ("{next: " * 100_000, "nest more than 64 deep"),
        ("- " * 100_000, "nest more than 64 deep"),
        ("{<<: " * 100_000, "nest more than 64 deep"),
        (bomb("a", "&{} {{list: [{}]}}"), "aliases expand the document"),
        (bomb("m", "{{map: &{} {{<<: [{}]}}}}"), "aliases expand the document"),
        (
            "".join(f"%TAG !t{i}! x\n" for i in range(400_000)),
            "101:1: more than 100 lines are %TAG",
        ),
        ("&a {list: [*a]}", "inside its own anchor"),
        ("&a {<<: *a}", "inside its own anchor"),
    ],
    ids=lambda text: text[:12],
)
def test_what_is_past_a_limit_is_refused_within_a_gibibyte(echo, text, message):
    assert message in capped(echo, text)


def test_a_large_map_of_anchors_loads_within_a_gibibyte(echo):
    keys = [f"k{i}" for i in range(200_000)]
    text = "table:\n" + "".join(f"  {key}: &{key} 1\n" for key in keys) + "  last: *k7\n"
    assert capped(echo, text) == f"{{table: {{{': 1, '.join(sorted(keys))}: 1, last: 1}}}}"


@pytest.fixture(scope="module")
def out_of_memory(tmp_path_factory):
    libs = ("-l:libyaml.a", "-Wl,--wrap=malloc,--wrap=realloc,--wrap=strdup")
    return build(tmp_path_factory.mktemp("out_of_memory"), "out_of_memory.c", libs=libs)


MERGES = "devices:\n- &d0 {name: a, limits: {b: 1, a: 2}}\n" + "".join(
    f"- &d{i} {{<<: [*d{i - 1}, *d0], name: {'x' * i * 9}, backup: *d0}}\n" for i in range(1, 30)
)
STYLES = """%YAML 1.1
%TAG !core! tag:yaml.org,2002:
--- !!map
? texts
: - !core!str "a text in double quotes,\\t
    folded"
  - !<tag:yaml.org,2002:str> 'a text in single quotes'
  - &an_anchor_with_a_long_name |
    a literal

    block of several lines
  - >-
    a folded
    block
  - ! plain text that goes
    on below
  - *an_anchor_with_a_long_name
...
"""


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (MERGES, "OK"),
        (STYLES, "OK"),
        ("{next: " * 40 + "none" + "}" * 40, "OK"),
        ("".join(f"{' ' * i}next:\n" for i in range(40)) + " " * 40 + "none:", "OK"),
        ("list: [" + "none: , dim: , " * 20 + "]", "OK"),
        ("ints: [1, x, 3]", "WRONG_KIND"),
        ("ints: [1, 2, 3}", "SYNTAX"),
    ],
    ids=["merges", "styles", "flow", "block", "empty", "wrong", "broken"],
)
def test_each_allocation_may_fail(out_of_memory, text, verdict):
    *failures, last = support.run(out_of_memory, stdin=text).stdout.split()
    assert (set(failures), last) == ({"NO_MEMORY"}, verdict)
    assert len(failures) > 20


def test_threads_share_values_and_descriptors(tmp_path):
    flags = ["-O1", "-g", "-fsanitize=thread", "-pthread"]
    program = build(tmp_path, "threads.c", flags=flags, sanitize=False)
    assert support.run(program).stdout == "4 agree\n"


def test_the_binder_clones_and_errors_need_no_yaml(tmp_path):
    out = tmp_path / "out"
    support.shapec("generate", HERE / "every.yaml", "-o", out, check=True)
    for path in out.glob("shapec_yaml*"):
        path.unlink()
    (out / "main.c").write_text(WITHOUT_YAML)
    support.run(support.CC, *support.CFLAGS, *out.glob("*.c"), "-o", tmp_path / "program")
    assert support.run(tmp_path / "program").stdout == "ratio: must be at most 0.1, is 0.25\n"


def test_with_no_heap_all_files_link_and_a_repeated_key_moves_no_entry(tmp_path):
    schema = "prefix: t\ntypes: {s: {readonly: true, fields: {m: map(u8)}}}"
    source = """
#include "t.gen.h"

int main(void)
{
    static char keys[64];
    t_s_m_entry entries[64];
    t_s v;

    for (uint8_t i = 0; i < 64; i++) {
        keys[i] = (char)('z' - i % 63);
        entries[i] = (t_s_m_entry){{&keys[i], 1}, i};
    }
    if (t_s_make(&v, entries, 64, NULL) != SHAPEC_INVALID)
        return 1;
    for (uint8_t i = 0; i < 64; i++)
        if (entries[i].value != i || entries[i].key.size != 1)
            return 2;
    return 0;
}
"""
    support.write_files(tmp_path, {"t.yaml": schema})
    support.shapec("generate", "t.yaml", "-o", out := tmp_path / "out", cwd=tmp_path, check=True)
    flags = [*support.CFLAGS, "-DSHAPEC_NO_HEAP", f"-I{out}", "-o", out / "main"]
    support.run(support.CC, *flags, *out.glob("*.c"), "-xc", "-", stdin=source)
    support.run(out / "main")
    assert "alloc" not in support.run("nm", "-u", out / "main").stdout


def test_c_and_the_command_both_name_a_no_break_space(echo, tmp_path):
    text = "range:\n\xa0\xa0high: 1\n"
    (tmp_path / "v.yaml").write_text(text, encoding="utf-8")
    done = support.shapec("validate", HERE / "every.yaml", "--type", "value", tmp_path / "v.yaml")
    for message in (capped(echo, text), done.stderr):
        assert "a no-break space (U+00A0) near here" in message
