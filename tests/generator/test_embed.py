"""`shapec embed` writes the value that loading would give."""

import random

import pytest

import strategies
import support
from shapec import cli
from shapec.evaluate.dump import dump_type
from shapec.model.types import Compound

KINDS = support.ROOT / "tests/c/kinds.yaml"
COMPARE = """
    {{
        extern const {type} {symbol};
        const shapec_str text = read_line();
        {type} loaded;

        assert({type}_from_yaml(&loaded, text.data, text.size, &arena, NULL) == SHAPEC_OK);
        assert({type}_equal(&loaded, &{symbol}));
        puts("same");
    }}
"""
MAIN = """
#include "%s.gen.h"
#include <assert.h>
#include <stdio.h>

static shapec_str read_line(void)
{
    static char line[1 << 20];

    return shapec_str_of(fgets(line, sizeof line, stdin));
}

int main(void)
{
    shapec_arena arena = shapec_arena_heap();
    %s
    shapec_arena_free(&arena);
}
"""


def assert_embedded_as_loaded(folder, schema, prefix, values):
    """`values` pairs a type's name with one line of YAML."""
    out = support.generate(folder, [schema])
    sources, comparisons = [], ""
    for number, (type, text) in enumerate(values):
        symbol, file = f"value{number}", folder / f"value{number}.yaml"
        file.write_text(text, "utf-8")
        sources.append(file.with_suffix(".c"))
        call = ["embed", schema, "--type", type, "--name", symbol, file, "-o", sources[-1]]
        assert cli.main([*map(str, call)]) == 0
        comparisons += COMPARE.format(type=f"{prefix}_{type}", symbol=symbol)
    together = "".join(f'#include "{source}"\n' for source in sources)
    program = support.compile_c(out, MAIN % (schema.stem, comparisons), together)
    lines = "".join(f"{text}\n" for _, text in values)
    assert support.run(program, stdin=lines).stdout == "same\n" * len(values)


def test_views_maps_and_pointers_become_constant_data(tmp_path):
    values = [
        ("holder", "{choice: {table: {b: .nan, a: -0.0}}, link: {fixed: [1, null]}}"),
        ("chain", "{next: {named: {x: end, y: {next: {leaf: {}}}}}}"),
        ("optionals", "{}"),
        ("optionals", "{link: {}, view: [], stack: [1], table: {'': 1}}"),
        ("texts", f"{{title: {'é' * 5000}, blob: !!binary /w==}}"),
        ("empty", "{}"),
        ("signal", "go"),
    ]
    assert_embedded_as_loaded(tmp_path, KINDS, "k", values)


def test_random_values(tmp_path):
    rng = random.Random(5)
    text = strategies.schema_text(strategies.random_types(rng, 20), "t")
    (tmp_path / "t.yaml").write_text(text, "utf-8")
    values = [
        (name, dump_type(type, strategies.random_value(rng, type)))
        for name, type in strategies.model_of(text).types.items()
        if isinstance(type, Compound)
    ]
    assert_embedded_as_loaded(tmp_path, tmp_path / "t.yaml", "t", values)


@pytest.mark.parametrize(
    ("symbol", "value", "message"),
    [
        ("origin", "{x: 11}", "x: must be at most 10, is 11"),
        ("my-point", "{}", "is not a C identifier"),
        ("default", "{}", "is taken"),
        ("k_point_init", "{}", "is taken"),
        ("shapec_clone", "{}", "is taken"),
        ("exit", "{}", "is taken"),
    ],
)
def test_a_bad_value_or_name_writes_nothing(tmp_path, symbol, value, message):
    file = tmp_path / "out.c"
    options = ["--type", "point", "--name", symbol, "-", "-o", file]
    result = support.shapec("embed", KINDS, *options, stdin=value)
    assert (result.returncode, file.exists()) == (1, False)
    assert message in result.stderr
