"""The promise holds where a header declares the types. For a long run, set PROMISE_SCHEMAS."""

import os
import random

import pytest
from awkward import add_behaviour

import foreign
import strategies
import support
from promise import keep
from shapec.model import types as t


def random_schema(rng):
    """The text of a schema, and of its header."""
    types = strategies.random_types(rng, 12, defaults=False, plain_layouts=True)
    strategies.add_defaults(rng, types)
    schema = strategies.model_of(strategies.schema_text(types))
    for name, kind in schema.types.items():
        if isinstance(kind, t.Compound):
            add_behaviour(rng, kind, types[name])
    header = foreign.Header(rng, schema, varied=True).take(types)
    return f"c: {{include: [{foreign.HEADER}]}}\n{strategies.schema_text(types)}", header


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROMISE_SCHEMAS", "20")) // 4))
def test_a_random_extern_schema_compiles_and_passes_its_tests(seed, tmp_path):
    text, header = random_schema(random.Random(seed))
    assert '"extern"' in text
    support.write_files(tmp_path, {f"out/{foreign.HEADER}": header})
    keep(tmp_path, text)


HOLDERS = """
  holder:
    fields:
      one: point
      maybe: {type: point, optional: true}
      few: {type: list(point), max_size: 2}
      n: {type: u8, max: 2}
      counted: {type: list(point), size: n}
      many: list(point)
      table: map(point)
      outer: outer
    functions:
      pick:
        params: {first: bool}
        returns: point
        value: one if first else outer.inner
        examples:
          - self: {one: {x: 1}, few: [], counted: [], many: [], table: {}, outer: {inner: {x: 2}}}
            args: {first: false}
            gives: {x: 2}
  outer: {extern: Outer, fields: {inner: point}}
  frozen: {readonly: true, fields: {one: point, text: string}}
  either: {variants: {one: point, none: void}}
functions:
  freeze: {params: {x: i32}, returns: either, value: either(one=point(x=x))}
"""


def test_a_struct_with_a_const_member_can_be_held(tmp_path):
    header = "#pragma once\ntypedef struct { const int id; int x; } Point;\n"
    header += "typedef struct { Point inner; } Outer;\n"
    support.write_files(tmp_path, {"out/api.h": header})
    point = "  point: {extern: Point, fields: {x: i32}}"
    keep(tmp_path, f"c: {{include: [api.h]}}\ntypes:\n{point}{HOLDERS}")


def test_types_and_enumerators_may_be_named_like_variables(tmp_path):
    header = """#pragma once
        typedef struct { int x; } value;
        typedef struct { value inner; } a;
        typedef enum { v, out, i } status;
        typedef enum { text = 1, data = 2 } name;\n"""
    support.write_files(tmp_path, {"out/api.h": header})
    types = """
  point: {extern: value, fields: {x: i32}}
  mode: {extern: status, values: [v, out, i]}
  narrow: {extern: name, base: u8, flags: [text, data]}
  side: {c_exact: count, values: {left: {c_exact: b}, right: {c_exact: err}}}
  small: {c_exact: size, type: u8, max: 9}
  sided:
    c_exact: entry
    fields: {side: {type: side, default: right}, mode: mode, bits: narrow, sizes: list(small)}
    invariants: ['side == "left" or {"v": true, "out": false, "i": "data" in bits}[mode]']
    examples:
      valid: [{mode: v, bits: [], sizes: [1]}, {mode: i, bits: [data], sizes: []}]
      invalid: [{mode: out, bits: [], sizes: []}, {mode: i, bits: [text], sizes: []}]"""
    types += HOLDERS.replace("extern: Outer", "extern: a")
    out = keep(tmp_path, f"c: {{include: [api.h]}}\ntypes:{types}")
    user = '#include "t.gen.h"\nconst entry whole = {.side = err};\nconst count side = b;\n'
    support.run("gcc", f"-I{out}", f"-I{support.RUNTIME}", "-fsyntax-only", "-xc", "-", stdin=user)


LENDER = """
c: {include: [api.h]}
types:
  point: {extern: Point, fields: {x: i32}}
  tensor:
    extern: Tensor
    fields:
      n: i32
      shape: {type: list(i64), size: n, view: true}
    functions:
      first: {returns: i64, value: head(shape)}
  packed:
    extern: Packed
    fields:
      sizes: {type: list(i64), size: 2}
      dims: {type: list(dim), size: 40}
      point: point
    functions:
      last: {returns: i64, value: "head(sizes[1:])"}
      count: {returns: dim, value: prod(dims) + int(unique(dims))}
      by_list: {returns: i64, value: "views(sizes=sizes).sizes[1]"}
      by_pointer: {returns: i64, value: views(point=point).point.x}
  views:
    fields:
      sizes: {type: list(i64), default: []}
      point: {type: point, view: true, optional: true}
functions:
  head: {params: {xs: list(i64)}, requires: [len(xs) > 0], returns: i64, value: "xs[0]"}
"""
LENT = """
typedef struct { int x; } Point;
typedef struct { int n; long long *shape; } Tensor;
typedef struct __attribute__((packed)) {
    char tag; long long sizes[2], dims[40]; Point point;
} Packed;
"""


def test_a_list_of_another_integer_type_is_lent_with_all_its_stores(tmp_path):
    support.write_files(tmp_path, {"out/api.h": LENT})
    source = """
        #include "t.gen.h"

        __attribute__((noinline)) static int64_t twice(const Tensor *t, long long *first)
        {
            int64_t before = 0, after = 0;

            *first = 1;
            (void)t_tensor_first_trusted(&before, t, NULL);
            *first = 20;
            (void)t_tensor_first_trusted(&after, t, NULL);
            *first = 300;
            return before + after;
        }

        int main(void)
        {
            static long long shape[1];
            static volatile Tensor given = {1, shape};
            const Tensor t = given;

            return twice(&t, given.shape) != 21;
        }
    """
    support.run_c(tmp_path, LENDER, source, flags=["-O2", "-DNDEBUG"], sanitize=False)


def test_nothing_in_a_packed_struct_is_read_through_a_misaligned_pointer(tmp_path):
    support.write_files(tmp_path, {"out/api.h": LENT})
    source = """
        #include "t.gen.h"

        #include <assert.h>

        int main(void)
        {
            static _Alignas(8) Packed four[4] = {{.sizes = {1, 2}}, [3].point = {7}};
            int64_t last = 0, count = 1;

            assert(t_packed_last(&last, four, NULL) == SHAPEC_OK && last == 2);
            assert(t_packed_count(&count, four, NULL) == SHAPEC_OK && count == 0);
            assert(t_packed_get_point(&four[0]) == NULL);
            assert(t_packed_get_point(&four[3])->x == 7);
            assert(t_packed_by_list(&last, four, NULL) == SHAPEC_INVALID);
            assert(t_packed_by_pointer(&last, four, NULL) == SHAPEC_INVALID);
            assert(t_packed_by_pointer(&last, &four[3], NULL) == SHAPEC_OK && last == 7);
            return 0;
        }
    """
    support.run_c(tmp_path, LENDER, source)
