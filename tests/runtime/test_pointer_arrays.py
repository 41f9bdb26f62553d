"""An array of `pointer` is written only where its count would otherwise be lost."""

import json

import support
from shapec.evaluate.document import node_of
from shapec.evaluate.dump import dump_type
from shapec.evaluate.load import load_type
from strategies import model_of

SCHEMA = """
prefix: t
types:
  fixed:
    fields: {op: {type: u8, default: 1}, src: {type: list(pointer), size: 10}}
  beside:
    fields:
      n: {type: u8, min: 1, max: 4}
      data: {type: list(pointer), size: n}
      sizes: {type: list(u8), size: n, default: [5]}
  alone:
    fields:
      n: {type: u8, max: 4}
      a: {type: list(pointer), size: n}
      b: {type: list(pointer), size: n}
      tags: {type: list(u8), size: n, optional: true}
functions:
  nulls:
    params: {xs: {type: list(u8), min_size: 1, max_size: 4}}
    returns: u64
    value: len([p for p in beside(sizes=xs).data + fixed().src if p is None])
    examples: [{args: {xs: [1, 2]}, gives: 12}]
"""
# A type, a text, what is written of it, and an array of it with its length.
CASES = [
    ("fixed", "{}", "{op: 1}", "src", 10),
    ("fixed", "null", "{op: 1}", "src", 10),
    ("beside", "{}", "{sizes: [5]}", "data", 1),
    ("beside", "{sizes: [1, 2]}", "{sizes: [1, 2]}", "data", 2),
    ("beside", "{data: [null, null], sizes: [1, 2]}", "{sizes: [1, 2]}", "data", 2),
    ("alone", "{}", "{a: []}", "b", 0),
    ("alone", "{a: [null, null]}", "{a: [null, null]}", "b", 2),
    ("alone", "{tags: [7]}", "{a: [null], tags: [7]}", "a", 1),
]
PROGRAM = r"""
#include "t.gen.h"

#include <assert.h>
#include <string.h>

#define CHECK(T, text, written, array, count) \
    do { \
        T v; \
        char out[99]; \
        memset(&v, 1, sizeof v); \
        assert(T##_from_yaml(&v, text, strlen(text), NULL, NULL) == SHAPEC_OK); \
        for (int i = 0; i < count; i++) { \
            assert(!v.array[i]); \
            v.array[i] = out; \
        } \
        assert(T##_to_yaml(&v, out, sizeof out) && !strcmp(out, written)); \
    } while (0)

int main(void)
{
    const uint8_t xs[] = {1, 2};
    uint64_t nulls = 0;

    CHECKS
    assert(t_nulls(&nulls, xs, 2, NULL) == SHAPEC_OK && nulls == 12);
    return 0;
}
"""


def test_in_c(tmp_path):
    checks = [
        f"CHECK(t_{type}, {json.dumps(text)}, {json.dumps(written)}, {array}, {count});"
        for type, text, written, array, count in CASES
    ]
    support.run_c(tmp_path, {"t.yaml": SCHEMA}, PROGRAM.replace("CHECKS", "\n".join(checks)))


def test_in_the_evaluator():
    schema = model_of(SCHEMA, "t")
    for name, text, written, array, count in CASES:
        value = load_type(schema.types[name], node_of(text))
        assert value[array] == (0,) * count
        assert dump_type(schema.types[name], value) == written


def test_diff_sees_that_an_array_must_now_give_the_count(tmp_path):
    new = SCHEMA.replace("size: n, default: [5]", "size: n, optional: true").split("functions")[0]
    support.write_files(tmp_path, {"old/t.yaml": SCHEMA, "new/t.yaml": new})
    report = support.shapec("diff", tmp_path / "old/t.yaml", tmp_path / "new/t.yaml").stdout
    assert "beside.data: now required, to give its count [breaks stored YAML" in report
