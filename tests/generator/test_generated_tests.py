"""The programs of `generate --tests` pass for any schema, and fail if the C is wrong."""

import pytest

import support

HARD = """
types:
  no_valid_value:
    fields: {x: {type: u8, min: 1}}
    invariants: [x != x]
  vast:
    fields:
      xs: {type: list(u8), min_size: 1000000000000}
      s: {type: string, max_size: 5000000000, view: true}
  term:
    variants: {neg: {type: term, view: true}, all: {type: list(term), min_size: 1}, number: i8}
  frozen:
    readonly: true
    fields:
      x: {type: f32, min: 0.1, max: .inf}
      n: {type: u8, max: 255}
      xs: {type: list(u8), size: n}
    relations:
      longer:
        params: {than: list(u8)}
        rules: [n > len(than)]
        examples:
          - {self: {x: 1, xs: [1]}, args: {than: []}}
          - {self: {x: 0, xs: []}, args: {than: [1]}, fails: INVALID}
"""
SMALL = "types: {s: {fields: {x: {type: u8, min: 2, max: 9}, y: {type: list(i8), max_size: 3}}}}"


def run_tests(out):
    program = support.compile_c(out, out / "tests/t.test.c", libs=("-lyaml", "-lcmocka"))
    return support.run(program, check=False)


def test_they_pass_where_no_valid_value_is_at_hand(tmp_path):
    result = run_tests(support.generate(tmp_path, HARD, "--tests"))
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("t.gen.inl", "value > 9", "value > 10"),
        ("t.gen.inl", "v->x < 2", "v->x <= 2"),
        ("t.gen.inl", "a->x == b->x", "true"),
        ("t.gen.c", "SHAPEC_ROOM(3)", "SHAPEC_ROOM(3), SHAPEC_MAX_SIZE(2)"),
    ],
)
def test_they_notice_a_fault(tmp_path, file, right, wrong):
    out = support.generate(tmp_path, SMALL, "--tests")
    text = (out / file).read_text()
    assert right in text
    (out / file).write_text(text.replace(right, wrong))
    assert "[  FAILED  ]" in run_tests(out).stderr
