"""A setting that changes a layout or a width either works, or stops the build and says why."""

import pytest

import support

SCHEMA = """
prefix: t
types:
  mode: {values: [slow, fast]}
  job:
    fields:
      flag: {type: u8, default: 1}
      total: {type: u64, default: 5}
      mode: {type: mode, default: fast}
      delta: {type: i8, default: -3}
      name: {type: string, max_size: 5, default: é}
      gain: {type: f32, max: 0.1, default: 0.1}
"""
PROGRAM = """
#include "t.gen.h"

#include <stdio.h>

int main(void)
{
    t_job job;
    char text[100];

    if (t_job_from_yaml(&job, "flag: 2", 7, NULL, NULL) || t_job_validate(&job, NULL))
        return 1;
    t_job_to_yaml(&job, text, sizeof text);
    printf("%d %d %s", (int)job.total, job.delta, text);
    return 0;
}
"""
PRINTED = '5 -3 {flag: 2, total: 5, mode: fast, delta: -3, name: "é", gain: 0.1}'


def refusal(tmp_path, command, source, schema=SCHEMA):
    support.need_tools(command.split()[0])
    folders = [f"-I{support.generate(tmp_path, schema)}", f"-I{support.RUNTIME}"]
    result = support.run(
        *command.split(), *folders, "-fsyntax-only", "-", stdin=source, check=False
    )
    assert result.returncode
    return result.stderr


@pytest.mark.parametrize(
    ("cc", "flag"),
    [
        ("gcc", "-funsigned-char"),
        ("clang", "-funsigned-char"),
        ("gcc", "-fsingle-precision-constant"),
        ("gcc", "-fpack-struct=8"),
    ],
)
def test_what_changes_nothing_works(cc, flag, tmp_path):
    support.need_tools(cc)
    printed = support.run_c(tmp_path, SCHEMA, PROGRAM, cc=cc, flags=[flag], sanitize=False)
    assert printed.replace('"', "") == PRINTED.replace('"', "")


@pytest.mark.parametrize("command", ["gcc -xc", "clang -xc", "gcc -std=c99 -xc", "g++ -xc++"])
@pytest.mark.parametrize("header", ["t.gen.h", "shapec_bind.h", "shapec_descriptor.h"])
@pytest.mark.parametrize("alignment", [1, 4])
def test_pragma_pack_stops_the_build(command, header, alignment, tmp_path):
    source = f'#include "shapec.h"\n#pragma pack({alignment})\n#include "{header}"\n'
    assert "must not be packed" in refusal(tmp_path, command, source).replace("_", " ")


@pytest.mark.parametrize(
    ("command", "before", "cause"),
    [
        ("gcc -xc -fpack-struct", "", "-fpack-struct"),
        ("gcc -xc -fpack-struct=4", "", "-fpack-struct"),
        ("clang -xc -fpack-struct=2", "", "-fpack-struct"),
        ("gcc -xc -fsso-struct=big-endian", "", "reverse storage order"),
        (
            "gcc -xc",
            '#include "shapec_descriptor.h"\n#pragma scalar_storage_order big-endian',
            "reverse storage order",
        ),
        ("avr-gcc -xc -mmcu=atmega328p", "", "needs an int of 32 bits"),
    ],
)
def test_another_layout_stops_the_build(command, before, cause, tmp_path):
    assert cause in refusal(tmp_path, command, f'{before}\n#include "t.gen.h"\n')


def test_short_enums_stop_only_the_file_that_shares_structs_with_libyaml(tmp_path):
    stderr = refusal(tmp_path, "gcc -xc -fshort-enums", '#include "shapec_yaml.c"\n')
    assert "-fno-short-enums" in stderr


@pytest.mark.parametrize(
    "field",
    [
        "fields: {x: {type: f64, default: 0.1}}",
        "fields: {x: {type: f64, max: 0.1}}",
        "fields: {x: f32}, invariants: [x * 0.1 < 1]",
    ],
)
def test_single_precision_constants_stop_a_schema_that_they_would_change(field, tmp_path):
    schema = f"prefix: t\ntypes: {{a: {{{field}}}}}"
    command = "gcc -xc -fsingle-precision-constant"
    assert "would round" in refusal(tmp_path, command, '#include "t.gen.c"\n', schema)


def test_nan_is_a_constant_where_that_of_math_h_is_not(tmp_path):
    """As in the Windows SDK 10.0.26100."""
    out = support.generate(
        tmp_path, "prefix: t\ntypes: {a: {fields: {x: {type: f32, default: .nan}}}}"
    )
    (out / "math.h").write_text("float not_constant(void);\n#define NAN not_constant()\n")
    source = """
        #include <stdint.h>
        #include <stdio.h>
        #undef __GNUC__
        #include "t.gen.h"
        static const t_a a = T_A_INIT;
        int main(void) { return a.x == a.x; }
    """
    folders = [f"-I{out}", f"-I{support.RUNTIME}"]
    support.run("gcc", *folders, "-xc", "-", "-o", tmp_path / "program", stdin=source)
    support.run(tmp_path / "program")
