"""A type of very many fields is walked in parts, which compilers take in linear time."""

import re

import pytest

import support
from strategies import schema_text

COUNT = 70


def schema(*, deep):
    fields = {f"f{n}": "small" for n in range(COUNT)}
    unchecked = {f"f{n}": "u8" for n in range(COUNT)}
    link = {"next": {"type": "big", "view": True, "optional": True}} if deep else {}
    more = {"more": {"type": "choice", "view": True}} if deep else {}
    counted = {"n": {"type": "u8", "max": 2}, **unchecked, "xs": {"type": "list(u8)", "size": "n"}}
    return schema_text(
        {
            "small": {"fields": {"x": {"type": "u8", "max": 9}}},
            "big": {"fields": fields | link, "invariants": ["f0.x != 7"]},
            "choice": {"variants": fields | more},
            "unchecked": {"fields": unchecked},
            "counted": {"fields": counted},
            "empty": {"variants": dict.fromkeys(fields, "void")},
        },
        "t",
    )


PROGRAM = """
    #include "t.gen.h"
    #include <assert.h>
    #include <stdio.h>
    #define TELLS_APART(T, a, b, f) \\
        assert(T##_equal(&a, &b) && T##_hash(&a) == T##_hash(&b) && !T##_validate(&b, NULL)); \\
        b.f.x = 10; \\
        assert(!T##_equal(&a, &b) && T##_hash(&a) != T##_hash(&b) && T##_validate(&b, &err)); \\
        shapec_error_format(&err, text, sizeof text); \\
        puts(text);
    #define EACH(kind_, f) { \\
        t_big a = T_BIG_INIT, b = a; \\
        t_choice c = {.kind = kind_, .as.f = T_SMALL_INIT}, d = c; \\
        TELLS_APART(t_big, a, b, f) \\
        TELLS_APART(t_choice, c, d, as.f) }
    int main(void)
    {
        shapec_error err;
        char text[99];
        CASES
        t_choice bad = T_CHOICE_INIT;
        for (int kind = -1; kind < 200; kind++) {
            bad.kind = (t_choice_kind)kind;
            if (kind < 0 || kind > 70)
                assert(t_choice_validate(&bad, NULL) == SHAPEC_INVALID && t_choice_hash(&bad));
        }
        t_big seven = T_BIG_INIT;
        seven.f0.x = 7;
        assert(t_big_validate(&seven, NULL) == SHAPEC_INVALID);
        t_counted past = T_COUNTED_INIT;
        past.n = 3;
        assert(t_counted_validate(&past, NULL) == SHAPEC_OUT_OF_RANGE);
    }
"""


@pytest.mark.parametrize("deep", [False, True])
def test_each_field_of_each_part_counts(tmp_path, deep):
    edges = (0, 31, 32, 63, 64, COUNT - 1)
    cases = " ".join(f"EACH(T_CHOICE_KIND_F{n}, f{n})" for n in edges)
    printed = support.run_c(tmp_path, schema(deep=deep), PROGRAM.replace("CASES", cases))
    assert printed == "".join(f"f{n}.x: must be at most 9, is 10\n" * 2 for n in edges)


def test_a_cycle_through_a_part_is_too_deep(tmp_path):
    program = """
        #include "t.gen.h"
        int main(void)
        {
            t_big big = T_BIG_INIT;
            t_choice choice = {.kind = T_CHOICE_KIND_MORE, .as.more = &choice};
            big.has_next = true, big.next = &big;
            return !t_big_validate(&big, NULL) || t_big_equal(&big, &big) || t_big_hash(&big) ||
                   !t_choice_validate(&choice, NULL) || t_choice_equal(&choice, &choice) ||
                   t_choice_hash(&choice);
        }
    """
    assert support.run_c(tmp_path, schema(deep=True), program) == ""


def test_no_function_walks_more_than_a_part(tmp_path):
    text = (support.generate(tmp_path, schema(deep=False)) / "t.gen.c").read_text()
    bodies = re.findall(r"(?s)\n\{\n.*?\n\}\n", text)
    assert max(body.count("t_small_") for body in bodies) == 32
