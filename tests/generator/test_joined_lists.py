"""Storing lists that are joined with `+`."""

from support import run_c

SCHEMA = """
types:
  row:
    fields:
      xs: {type: list(f32), max_size: 4}
    functions:
      twice: {returns: row, value: row(xs=xs + xs)}
"""
MAIN = """
#include "t.gen.h"
#include <stdio.h>

int main(void)
{
    t_row row = {{{1, 2, 3, 4}, 0}};
    char text[99];

    while (scanf("%zu", &row.xs.count) == 1) {
        t_row out;
        const shapec_status status = t_row_twice(&out, &row, NULL);

        if (!status)
            t_row_to_yaml(&out, text, sizeof text);
        puts(status == SHAPEC_OUT_OF_RANGE ? "too long" : text);
    }
    return 0;
}
"""


def test_a_list_joined_to_itself_draws_no_warning_from_the_optimiser(tmp_path):
    printed = run_c(tmp_path, SCHEMA, MAIN, stdin="2 3", flags=["-O2"], sanitize=False)
    assert printed == "{xs: [1.0, 2.0, 1.0, 2.0]}\ntoo long\n"
