"""A list or text that is NULL, and yet has a count, is refused and never read."""

import support

SCHEMA = """
prefix: t
types:
  row:
    fields: {n: {type: u8, max: 9, default: 0}}
    relations:
      starts: {params: {xs: list(u8)}, rules: ["xs[0] == n"]}
functions:
  total: {params: {xs: list(u8)}, returns: u64, value: sum(xs)}
  pair: {params: {xs: {type: list(u8), size: 2}}, returns: u64, value: sum(xs)}
  rows: {params: {rs: list(row)}, returns: u64, value: "sum(r.n for r in rs)"}
  named: {params: {s: string}, returns: bool, value: s == "ab"}
  raw: {params: {s: {type: bytes, optional: true}}, returns: bool, value: s is None or s == "ab"}
  among: {params: {names: list(string)}, returns: bool, value: '"ab" in names'}
"""
PROGRAM = r"""
#include "t.gen.h"

#include <assert.h>

int main(void)
{
    const t_row row = T_ROW_INIT;
    const shapec_str names[] = {{NULL, 0}, {NULL, 2}};
    const shapec_bytes bytes = {NULL, 2};
    uint64_t sum = 7;
    bool found = true;
    shapec_error err;

    assert(t_total(&sum, NULL, 1, &err) == SHAPEC_INVALID);
    assert(t_pair(&sum, NULL, 2, &err) == SHAPEC_INVALID);
    assert(t_rows(&sum, NULL, 1, &err) == SHAPEC_INVALID);
    assert(t_row_check_starts(&row, NULL, 1, &err) == SHAPEC_INVALID);
    assert(t_row_check_starts_trusted(&row, NULL, 1, &err) == SHAPEC_INVALID);
    assert(!t_row_is_starts(&row, NULL, 1));
    assert(t_named(&found, names[1], &err) == SHAPEC_INVALID);
    assert(t_raw(&found, &bytes, &err) == SHAPEC_INVALID);
    assert(t_among(&found, names, 2, &err) == SHAPEC_INVALID);
    assert(sum == 7 && found);

    assert(t_total(&sum, NULL, 0, &err) == SHAPEC_OK && sum == 0);
    assert(t_named(&found, names[0], &err) == SHAPEC_OK && !found);
    assert(t_raw(&found, NULL, &err) == SHAPEC_OK && found);
    assert(t_among(&found, names, 1, &err) == SHAPEC_OK && !found);
    return 0;
}
"""


def test_null_with_a_count_gives_a_status(tmp_path):
    support.run_c(tmp_path, {"t.yaml": SCHEMA}, PROGRAM)
