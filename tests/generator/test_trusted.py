"""T_NAME_trusted: a function without the validation of its receiver and struct arguments."""

import signal

import pytest

import support

SCHEMA = """
types:
  box:
    fields: {side: {type: u64, min: 1}}
    relations:
      holds: {params: {other: box}, rules: [side >= other.side]}
    functions:
      area: {params: {k: {type: u8, max: 9}}, returns: u64, value: side * side * k}
functions:
  total:
    params: {boxes: {type: list(box), max_size: 2}, spare: {type: box, optional: true}}
    returns: u64
    value: sum(each.side for each in boxes)
"""
PROGRAM = """
    #include "t.gen.h"
    #include <stdio.h>
    int main(void) {
        const t_box boxes[] = {{3}, {0}, {UINT64_C(1) << 32}};
        uint64_t out = 7;
        const shapec_status status = %s;
        printf("%%s %%d", shapec_status_name(status), (int)out);
        return 0;
    }"""


def outcome(tmp_path, call, *flags):
    program = support.compile_c(support.generate(tmp_path, SCHEMA), PROGRAM % call, flags=flags)
    return support.run(program, check=False)


@pytest.mark.parametrize(
    ("call", "printed"),
    [
        ("t_box_area_trusted(&out, &boxes[0], 2, NULL)", "OK 18"),
        ("t_box_area_trusted(&out, &boxes[2], 1, NULL)", "OVERFLOW 7"),
        ("t_box_area_trusted(&out, &boxes[0], 10, NULL)", "INVALID 7"),
        ("t_box_check_holds_trusted(&boxes[0], &boxes[2], NULL)", "INVALID 7"),
        ("t_total_trusted(&out, boxes, 1, NULL, NULL)", "OK 3"),
    ],
)
def test_all_but_the_structs_is_still_checked(tmp_path, call, printed):
    assert outcome(tmp_path, call).stdout == printed


@pytest.mark.parametrize(
    "call",
    [
        "t_box_area_trusted(&out, &boxes[1], 2, NULL)",
        "t_total_trusted(&out, boxes, 2, NULL, NULL)",
        "t_total_trusted(&out, boxes, 1, &boxes[1], NULL)",
    ],
)
def test_a_debug_build_asserts_that_they_are_valid(tmp_path, call):
    result = outcome(tmp_path, call)
    assert (result.returncode, "t_box_validate" in result.stderr) == (-signal.SIGABRT, True)


def test_a_release_build_does_not_validate(tmp_path):
    call = "t_box_area_trusted(&out, &boxes[1], 2, NULL)"
    assert outcome(tmp_path, call, "-DNDEBUG").stdout == "OK 0"


def test_a_schemas_own_name_wins(tmp_path):
    schema = SCHEMA.replace(
        "      area:", "      area_trusted: {returns: u64, value: '5'}\n      area:"
    )
    source = PROGRAM % "t_box_area_trusted(&out, boxes, NULL)"
    assert support.run_c(tmp_path, schema, source) == "OK 5"
