"""What T_INIT gives, what validation makes of plain members, and what a failed call leaves."""

import re

import pytest

import support

START = '#include "t.gen.h"\n#include <assert.h>\n#include <stdio.h>\n#include <string.h>\n'


def run(folder, schema, body, **options):
    source = f"{START}int main(void)\n{{\n{body}\nreturn 0;\n}}\n"
    return support.run_c(folder, schema, source, **options)


def test_inline_text_must_end_where_its_size_says(tmp_path):
    schema = """
types:
  word: {type: string, max_size: 7}
  s:
    fields:
      name: {type: string, max_size: 15}
      key: {type: bytes, max_size: 4, default: ""}
      words: {type: list(word), max_size: 2, default: []}
  u: {variants: {name: {type: string, max_size: 3}}}
"""
    body = """
t_s v = T_S_INIT;
t_u u = T_U_INIT;
const t_word word = {"ab", 0};
shapec_error err;
char text[100];

assert(!t_s_set_name(&v, SHAPEC_STR("ov5")) && !t_s_validate(&v, NULL));
snprintf(v.name.data, sizeof v.name.data, "imx219");
assert(t_s_validate(&v, &err) == SHAPEC_INVALID);
shapec_error_format(&err, text, sizeof text);
puts(text);
v.name.size = 6;
assert(!t_s_validate(&v, NULL));

assert(t_s_set_words(&v, &word, 1) == SHAPEC_INVALID && v.words.count == 0);
v.key.data[0] = 1;
assert(t_s_validate(&v, NULL) == SHAPEC_INVALID);
u.as.name.data[0] = 'a';
assert(t_u_validate(&u, NULL) == SHAPEC_INVALID);
"""
    assert run(tmp_path, schema, body) == "name: must have a NUL at data[size]\n"


@pytest.mark.parametrize("room", [1, 3, 4, 23, 1100])
def test_the_unused_room_of_a_list_starts_all_alike(tmp_path, room):
    schema = f"""
types:
  ch: {{fields: {{gain: {{type: u8, default: 5}}}}}}
  mode: {{values: {{a: 7, b: 8}}}}
  s:
    fields:
      n: {{type: u16, max: {room}}}
      chs: {{type: list(ch), size: n}}
      dims: {{type: list(dim), size: n}}
      modes: {{type: list(mode), max_size: {room}, default: [b]}}
      fixed: {{type: list(ch), size: {room}}}
"""
    body = f"""
static const t_s constant = T_S_INIT;
static t_s v;

t_s_init(&v);
for (int i = 0; i < {room}; i++) {{
    assert(constant.chs[i].gain == 5 && v.chs[i].gain == 5 && v.fixed[i].gain == 5);
    assert(v.dims[i] == SHAPEC_DIM_UNKNOWN && v.modes.items[i] == (i ? T_MODE_A : T_MODE_B));
}}
"""
    assert run(tmp_path, schema, body) == ""
    macro = re.search(r"#define T_S_INIT(.*\\\n)*.*", (tmp_path / "out/t.gen.h").read_text())[0]
    assert len(macro) < 1000


@pytest.mark.parametrize("level", ["-O0", "-O2", "-Os"])
def test_a_large_value_is_not_copied_through_the_stack(tmp_path, level):
    support.need_tools("gcc")
    schema = """
types:
  big: {fields: {id: {type: u8, default: 1}, data: {type: list(u32), max_size: 4096}}}
  u: {variants: {none: void, big: big}}
"""
    out = support.generate(tmp_path, schema)
    source = """#include "t.gen.h"
void init(t_big *v, t_u *u) { t_big_init(v); t_u_init(u); }
shapec_status set(t_u *u, const t_big *v) { return t_u_set_big(u, v); }
"""
    flags = [level, f"-I{out}", f"-I{support.RUNTIME}", "-Werror=stack-usage=256"]
    support.run("gcc", *flags, "-c", "-xc", "-", "-o", out / "user.o", stdin=source)


def test_a_failed_call_leaves_what_the_value_borrows(tmp_path):
    schema = """
types:
  s: {fields: {m: {type: map(u8), max: 50, default: {}}}}
  frozen:
    readonly: true
    fields:
      m: map(u8)
      other: {type: map(u8), optional: true}
      name: {type: string, max_size: 2}
      x: {type: u8, min: 1}
"""
    body = """
t_s_m_entry e[] = {{{"b", 1}, 2}, {{"a", 1}, 1}, {{"c", 1}, 3}, {{"a", 1}, 9}}, was[4];
t_s v = T_S_INIT;

assert(!t_s_set_m(&v, e, 3));
memcpy(was, e, sizeof e);
assert(t_s_set_m(&v, e, 4) == SHAPEC_INVALID && v.m.count == 3 && !memcmp(was, e, sizeof e));
e[3].key = SHAPEC_STR("0");
e[3].value = 51;
assert(t_s_set_m(&v, e, 4) == SHAPEC_INVALID && !memcmp(was, e, 3 * sizeof *e));
assert(t_s_put_m(&v, SHAPEC_STR("d"), 1, NULL) == SHAPEC_NO_MEMORY && v.m.items == e);

t_frozen_m_entry f[] = {{{"b", 1}, 2}, {{"c", 1}, 3}, {{"a", 1}, 1}}, before[3];
t_frozen made;

assert(!t_frozen_make(&made, f, 2, NULL, 5, SHAPEC_STR(""), 1, NULL));
memcpy(before, f, sizeof f);
assert(t_frozen_make(&made, f, 3, NULL, 0, SHAPEC_STR(""), 0, NULL) == SHAPEC_INVALID);
assert(t_frozen_make(&made, f, 3, NULL, 0, SHAPEC_STR("long"), 1, NULL) == SHAPEC_OUT_OF_RANGE);
assert(made.m.count == 2 && !memcmp(before, f, sizeof f));
assert(!t_frozen_make(&made, f, 3, NULL, 0, SHAPEC_STR(""), 1, NULL) && f[0].value == 1);
"""
    assert run(tmp_path, schema, body) == ""


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_nan_fails_every_bound_under_fast_math(tmp_path, compiler):
    support.need_tools(compiler)
    schema = """
types:
  s:
    fields:
      gain: {type: f32, min: 0, max: 16, default: 1}
      rate: {type: f64, above: 0, default: 1}
      step: {type: f32, one_of: [0.5, 1], default: 1}
      taps: {type: list(f64), max_size: 2, below: 1, default: []}
      free: {type: f32, default: .nan}
"""
    body = """
static volatile uint32_t bits = 0xffc00001;
static volatile uint64_t wide_bits = 0x7ff8000000000001;
const uint32_t narrow = bits;
const uint64_t wide = wide_bits;
const t_s good = T_S_INIT;
t_s v = good;
float x;
double y;

memcpy(&x, &narrow, sizeof x);
memcpy(&y, &wide, sizeof y);
assert(t_s_set_gain(&v, x) && t_s_set_rate(&v, y) && t_s_set_step(&v, x) && t_s_push_taps(&v, y));
assert(!t_s_set_free(&v, x) && t_s_equal(&v, &good) && t_s_hash(&v) == t_s_hash(&good));
assert(!t_s_validate(&v, NULL));
v.gain = x;
assert(t_s_validate(&v, NULL) == SHAPEC_INVALID && !t_s_equal(&v, &good));
"""
    options = {"cc": compiler, "flags": ("-O2", "-ffast-math"), "sanitize": False}
    assert run(tmp_path, schema, body, **options) == ""
