"""`unique` of long lists, stored or computed: C and the evaluator are right, and in time."""

import json

import pytest

import support

SCHEMA = """
prefix: t
types:
  point:
    fields: {x: i32, weight: {type: f32, default: 0}, name: {type: string, default: a}}
    functions: {inverse: {returns: i64, value: 1000000000 // x}}
  shape: {fields: {size: dim, rank: u32}}
  case:
    fields:
      ids: {type: map(u32), default: {}}
      floats: {type: list(f64), default: []}
      names: {type: list(string), max_size: 100000, view: true, default: []}
      points: {type: list(point), default: []}
      inverted: {type: list(point), default: []}
      dims: {type: list(dim), default: []}
      shapes: {type: list(shape), default: []}
    invariants:
      - unique(ids.values())
      - unique(floats)
      - "unique([name for name in names if name != ''])"
      - unique(points)
      - "unique([p.inverse() for p in inverted])"
      - "unique([d + 1 for d in dims])"
      - unique(shapes)
"""
PROGRAM = """
#include "t.gen.h"

#include <stdio.h>

int main(void)
{
    static char text[1 << 22];
    const size_t size = fread(text, 1, sizeof text, stdin);
    shapec_arena arena = shapec_arena_heap();
    t_case v;

    printf("%s", shapec_status_name(t_case_from_yaml(&v, text, size, &arena, NULL)));
    shapec_arena_free(&arena);
    return 0;
}
"""
MANY, SOME = range(50_000, 0, -1), range(300, 0, -1)
CASES = {
    "vocabulary": ({"ids": {f"w{i}": i for i in MANY}}, "OK"),
    "repeated id": ({"ids": {f"w{i}": i % 49_999 for i in MANY}}, "INVALID"),
    "NaNs": ({"floats": [".nan"] * 20_000}, "OK"),
    "zeros": ({"floats": [0.0, *SOME, -0.0]}, "INVALID"),
    "filtered": ({"names": [str(i) * (i % 2) for i in MANY]}, "OK"),
    "repeated name": ({"names": [*map(str, SOME), "7"]}, "INVALID"),
    "structs": ({"points": [{"x": i // 2, "name": "ab"[i % 2]} for i in range(10_000)]}, "OK"),
    "structs with NaN": ({"points": [{"x": 1, "weight": ".nan"} for _ in SOME]}, "OK"),
    "repeated struct": (
        {"points": [*({"x": i} for i in SOME), {"x": 1, "weight": -0.0}]},
        "INVALID",
    ),
    "a call that fails": ({"inverted": [{"x": i - 1} for i in SOME]}, "INVALID"),
    "an unknown": ({"dims": [*SOME, -1]}, "OK"),
    "a repeat past an unknown": ({"dims": [-1, *SOME, 5]}, "INVALID"),
    "structs with unknowns": ({"shapes": [{"size": -1, "rank": i} for i in MANY]}, "OK"),
    "a struct repeated past an unknown": (
        {"shapes": [{"size": i, "rank": 1} for i in (5, -1, *SOME)]},
        "INVALID",
    ),
}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return support.compile_c(support.generate(tmp_path_factory.mktemp("unique"), SCHEMA), PROGRAM)


@pytest.mark.parametrize("case", CASES)
def test_the_verdict(case, program, tmp_path):
    value, status = CASES[case]
    support.write_files(tmp_path, {"t.yaml": SCHEMA, "v.yaml": json.dumps(value)})
    assert support.run(program, stdin=json.dumps(value)).stdout == status
    result = support.shapec("validate", "t.yaml", "--type", "case", "v.yaml", cwd=tmp_path)
    assert bool(result.returncode) == (status != "OK"), result.stderr
