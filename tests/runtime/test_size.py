"""On a Cortex-M0 at -Os, a program holds only the parts of the runtime that it uses."""

import pytest

import support

CC = ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb", "-Os", "-ffunction-sections"]
CC += ["-fdata-sections", "--specs=nano.specs", "-nostartfiles", "-Wl,--gc-sections"]
SCHEMA = """
prefix: s
types:
  span:
    fields: {low: {type: i32, min: 0}, high: i32}
    invariants: [low < high]
"""
PROGRAM = """
#include "s.gen.h"
#include "shapec_bind.h"

s_span v;
shapec_error err;
shapec_binder binder;
char text[80];

int main(void)
{{
    {body};
}}
"""
BIND = """shapec_bind_begin_fixed(&binder, &s_span_descriptor, NULL, &err, NULL, 0);
    shapec_bind_text(&binder, SHAPEC_STR("low"), shapec_str_of(text));
    return shapec_bind_end(&binder, &v)"""
LOAD_JSON = "return shapec_from_json_fixed(&s_span_descriptor, &v, text, 80, NULL, &err, NULL, 0)"
SOFT_FLOAT = {"__aeabi_dadd", "__aeabi_dmul", "__ledf2"}
MOST_FLASH = {"check": 228, "fill": 19_456, "store": 5_426}  # by the work in bench/cortex_m0


@pytest.mark.parametrize(
    ("body", "held", "left_out"),
    [
        ("return s_span_validate(&v, NULL)", "main", {"shapec_record_", "shapec_at_field_"}),
        ("return s_span_validate(&v, &err)", "shapec_record_", {"shapec_escape_"}),
        ("return (int)s_span_to_yaml(&v, text, 80)", "shapec_escape_", {"shapec_write_float_"}),
        (LOAD_JSON, "shapec_json_string_", {"malloc", "realloc", *SOFT_FLOAT}),
        (BIND, "shapec_bind_scalar_", {"shapec_write_float_", *SOFT_FLOAT}),
    ],
    ids=["validate", "errors", "write", "json", "bind"],
)
def test_what_is_not_used_is_not_linked(tmp_path, body, held, left_out):
    support.need_tools(CC[0])
    out = tmp_path / "out"
    (tmp_path / "s.yaml").write_text(SCHEMA)
    support.shapec("generate", tmp_path / "s.yaml", "-o", out, check=True)
    (out / "main.c").write_text(PROGRAM.format(body=body))
    sources = [path for path in out.glob("*.c") if "yaml" not in path.name]
    support.run(*CC, "-Wl,-e,main", *sources, "-o", tmp_path / "program")
    symbols = set(support.run("arm-none-eabi-nm", tmp_path / "program").stdout.split())
    assert held in symbols
    assert not symbols & left_out


def test_the_benchmarks_programs_stay_within_their_flash(tmp_path):
    support.need_tools(CC[0])
    if not support.run(CC[0], "-dumpversion").stdout.startswith("12."):
        pytest.skip("the sizes are those of gcc 12")
    bench = support.ROOT / "bench/cortex_m0"
    support.shapec("generate", bench / "sensor.yaml", "-o", tmp_path / "generated", check=True)
    sources = [path for path in tmp_path.glob("generated/*.c") if "yaml" not in path.name]
    sources += [bench / "with_shapec.c", bench / "with_errors.c"]
    support.run(*CC, "-Igenerated", "-c", *sources, cwd=tmp_path)

    def flash(work):
        program, objects = tmp_path / work, [tmp_path / f"{path.stem}.o" for path in sources]
        support.run(
            *CC, "-Wl,-e,start", f"-DWORK={work}", bench / "start.c", *objects, "-o", program
        )
        text, data, *_ = support.run("arm-none-eabi-size", program).stdout.splitlines()[1].split()
        return int(text) + int(data)

    empty = flash("nothing")
    for work, most in MOST_FLASH.items():
        assert flash(work) - empty <= most, work
