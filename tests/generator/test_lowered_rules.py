"""How rules and functions read in C. tests/differential/ shows that they are right."""

import json
import re
import sys

import pytest

import support


def schema_of(**function):
    return json.dumps({"functions": {"f": function}})


def work_of(tmp_path, **function):
    """The body of the C function that does the work, after any validation."""
    out = support.generate(tmp_path, schema_of(**function))
    text = (out / "t.gen.inl").read_text() + (out / "t.gen.c").read_text()
    return re.search(r"(?s) t_f(?:_impl_)?\([^;{]*\)\n\{\n(.*?)\n\}", text)[1]


@pytest.mark.parametrize(
    ("params", "requires", "value", "checks"),
    [
        ({"a": "u32", "b": "u32"}, [], "a * b + a", 0),
        ({"a": "u64", "b": "u32"}, [], "a * b", 1),
        ({"a": "u32", "b": "u32"}, [], "a // b", 1),
        ({"a": "u32", "b": {"type": "u32", "min": 1}}, [], "a // b", 0),
        ({"a": "u32", "b": "u32"}, ["b != 0"], "a // b", 0),
        ({"a": "u32", "b": "u32"}, [], "a - b", 1),
        ({"a": "u32", "b": "u32"}, [], "a - b if b <= a else 0", 0),
        ({"xs": "list(u32)"}, [], "xs[0]", 1),
        ({"xs": {"type": "list(u32)", "min_size": 1}}, [], "xs[0] + xs[-1]", 0),
        ({"xs": "list(u32)", "i": "u32"}, [], "xs[-1 - i] if i < len(xs) else 1", 0),
        ({"xs": {"type": "list(u8)", "max_size": 8}}, [], "sum(xs[i] for i in range(len(xs)))", 0),
    ],
)
def test_only_checks_that_can_fail_are_written(tmp_path, params, requires, value, checks):
    work = work_of(tmp_path, params=params, requires=requires, returns="u64", value=value)
    assert work.count("SHAPEC_FAIL_IN") == checks


def test_nothing_tracks_unknowns_where_no_dim_is_involved(tmp_path):
    rule = "all(x < n or x % 2 == 0 for x in xs if x != 0) and max(xs) > 1"
    params = {"xs": "list(i32)", "n": "u8"}
    work = work_of(tmp_path, params=params, requires=[rule], returns="bool", value="n in xs")
    assert not re.search("known|undecided|truth", work, re.IGNORECASE)


def test_locals_have_the_names_that_the_schema_gives(tmp_path):
    work = work_of(
        tmp_path,
        params={"widths": "list(u16)", "gap": "u16"},
        let={"stride": "gap + 1"},
        returns="u64",
        value="max(width * stride for width in widths)",
    )
    assert "const uint64_t stride = (uint64_t)gap + 1;" in work
    assert "const uint16_t width = widths[i];" in work


def test_a_let_behind_a_guard_is_written_once_after_the_short_case(tmp_path):
    work = work_of(
        tmp_path,
        params={"skip": "bool", "a": "u64", "b": "u64"},
        let={"area": "a * b"},
        requires=["skip or area > 0", "skip or area < 100"],
        returns="u64",
        value="0 if skip else area + 1",
    )
    assert work.count("shapec_u64_mul") == 1
    assert work.count("skip)") == 1
    assert "shapec_u64_add" not in work


def test_a_costly_let_in_a_loop_is_worked_out_once_and_only_if_used(tmp_path):
    function = {
        "params": {"n": "u64", "k": "u64"},
        "let": {"total": "sum(i // k for i in range(2000000))"},
        "returns": "u64",
        "value": "len([i for i in range(n) if i < total])",
    }
    schema = schema_of(**function)
    assert printed(tmp_path, schema, "t_f(&out, 2000000, 1, NULL)") == "OK 2000000"
    assert printed(tmp_path, schema, "t_f(&out, 0, 0, NULL)") == "OK 0"
    assert "struct" not in (tmp_path / "out" / "t.gen.c").read_text()


@pytest.mark.parametrize(
    ("requires", "value"),
    [
        ("fits(n, xs)", "100 // n + xs[0]"),
        ("fits(n, xs)", "max(100 // x for x in xs)"),
        ("len(xs) > 0 and all(x > 0 for x in xs)", "max(100 // x for x in xs)"),
    ],
)
def test_what_a_rule_or_a_relation_has_shown_is_not_checked_again(tmp_path, requires, value):
    params = {"n": "u8", "xs": "list(u8)"}
    rules = ["n > 0", "len(xs) > 0", "all(x != 0 for x in xs)"]
    fits = {"fields": {"a": "u8"}, "relations": {"fits": {"params": params, "rules": rules}}}
    function = {"params": params, "requires": [requires], "returns": "u64", "value": value}
    out = support.generate(
        tmp_path, json.dumps({"types": {"s": {**fits, "functions": {"f": function}}}})
    )
    assert "SHAPEC_FAIL_IN" not in (out / "t.gen.inl").read_text() + (out / "t.gen.c").read_text()


@pytest.mark.parametrize(
    "value",
    [
        "xs[k] if has(xs, k) and xs[k] * n > 0 else 0",
        "1 + (xs[k] if k < len(xs) and sum(xs[:2]) > 0 else 0)",
    ],
)
def test_a_guard_proves_what_it_guards(tmp_path, value):
    params = {"xs": "list(u8)", "k": "u64"}
    has = {"params": params, "returns": "bool", "value": "k < len(xs)"}
    function = {"params": {**params, "n": "u64"}, "returns": "u64", "value": value}
    out = support.generate(tmp_path, json.dumps({"functions": {"has": has, "f": function}}))
    assert "OUT_OF_RANGE" not in (out / "t.gen.inl").read_text() + (out / "t.gen.c").read_text()


def test_a_key_that_a_rule_has_found_is_not_sought_again(tmp_path):
    function = {"requires": ["'a' in m", "m['a'] > 0"], "returns": "u8", "value": "9 // m['a']"}
    types = {"s": {"fields": {"m": "map(u8)"}, "functions": {"f": function}}}
    out = support.generate(tmp_path, json.dumps({"c": {"omit": ["accessors"]}, "types": types}))
    text = (out / "t.gen.inl").read_text() + (out / "t.gen.c").read_text()
    assert text.count("shapec_map_find_") == 1
    assert "SHAPEC_FAIL_IN" not in text
    assert "value == 0)" in text  # and not `<= 0`, of an unsigned number


def test_an_extent_in_a_let_is_tested_once(tmp_path):
    work = work_of(
        tmp_path,
        params={"size": "dim", "taps": "u32", "spacing": "u32"},
        let={"span": "(taps - 1) * spacing", "slack": "size - span"},
        requires=[{"rule": "slack >= 0", "if_unknown": "pass"}],
        returns="dim",
        value="slack // 2",
    )
    assert work.count("shapec_dim_known(size)") == 1


@pytest.mark.parametrize(("op", "is_checked"), [(">", False), (">=", True)])
def test_a_rule_may_show_that_ceil_div_is_not_negative(tmp_path, op, is_checked):
    work = work_of(
        tmp_path,
        params={"a": "i64", "b": "u32"},
        requires=[f"a >= 0 or a + b {op} 0"],
        returns="dim",
        value="ceil_div(a, b)",
    )
    assert ("does not fit dim" in work) == is_checked


def test_a_number_in_hex_stays_in_hex(tmp_path):
    value = "(x & 0xff00) | (x & 0xFFFF_0000_0000) if x != 0x8000000000000000 else 10"
    work = work_of(tmp_path, params={"x": "u64"}, returns="u64", value=value)
    assert "(x & 0xff00) | (x & INT64_C(0xFFFF00000000))" in work
    assert "x != UINT64_C(0x8000000000000000)" in work


def printed(tmp_path, schema, call):
    source = f"""
        #include "t.gen.h"
        #include <stdio.h>
        int main(void) {{
            uint64_t out = 0;
            shapec_status status = {call};
            printf("%s %llu", shapec_status_name(status), (unsigned long long)out);
            return 0;
        }}"""
    return support.run_c(tmp_path, schema, source)


def test_lets_that_each_use_the_last_twice_take_linear_code_and_time(tmp_path):
    lets = {"l0": "n + 1"}
    for k in range(1, 60):
        lets[f"l{k}"] = f"(l{k - 1} if n > {k} else 0) + (l{k - 1} if n != {k} else 0)"
    schema = schema_of(params={"n": "u64"}, let=lets, returns="u64", value="l59 if n < 99 else 0")
    assert printed(tmp_path, schema, "t_f(&out, 60, NULL)") == "OVERFLOW 0"
    assert len((tmp_path / "out" / "t.gen.c").read_text().splitlines()) < 60 * 80


def test_a_long_chain_of_conditionals_does_not_nest_in_c(tmp_path):
    chain = " ".join(f"{k} * n if n == {k} else" for k in range(300))
    schema = schema_of(params={"n": "u64"}, returns="u64", value=f"({chain} n * n) + 1")
    assert printed(tmp_path, schema, "t_f(&out, 299, NULL)") == f"OK {299 * 299 + 1}"


def test_a_function_that_would_multiply_in_c_is_refused_at_its_name(tmp_path):
    clauses = " ".join(f"for x{k} in xs + xs + xs + xs" for k in range(8))
    schema = schema_of(params={"xs": "list(u8)"}, returns="u64", value=f"sum(x7 {clauses})")
    support.write_files(tmp_path, {"t.yaml": schema})
    result = support.shapec("check", "t.yaml", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("t.yaml:1:16: error: f would be too large in C")


def test_a_call_that_is_merely_false_or_unknown_leaves_the_error_alone(tmp_path):
    schema = """
        types:
          box:
            fields: {size: dim}
            relations:
              big: {rules: [size > 9]}
            functions:
              bytes: {returns: u64, value: size * 4}
              guess:
                returns: u64
                value: 1 if known(big()) and big() else bytes() if known(bytes()) else 7
    """
    source = """
        #include "t.gen.h"
        #include <stdio.h>
        int main(void) {
            for (shapec_dim size = -1; size < 12; size += 6) {
                const t_box box = {size};
                shapec_error err = {.status = SHAPEC_SYNTAX};
                uint64_t out = 0;
                if (t_box_guess(&out, &box, &err) || err.status != SHAPEC_SYNTAX)
                    return 1;
                printf("%d ", (int)out);
            }
            return 0;
        }"""
    assert support.run_c(tmp_path, schema, source) == "7 20 1 "


def test_deep_expressions_in_a_chain_of_calls_do_not_add_up(tmp_path):
    functions = {
        f"f{k}": {"params": {"n": "u64"}, "returns": "u64", "value": f"f{k + 1}(n){' | n' * 400}"}
        for k in range(12)
    }
    functions["f12"] = {"params": {"n": "u64"}, "returns": "u64", "value": "n"}
    support.write_files(tmp_path, {"t.yaml": json.dumps({"functions": functions})})
    result = support.shapec("check", "t.yaml", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


def test_parameters_may_have_the_names_of_the_lowerings_own_locals(tmp_path):
    schema = schema_of(
        params=dict.fromkeys(["let", "kept", "i", "status"], "u64"),
        let={"sum": "let + kept"},
        returns="u64",
        value="(sum if i > 0 else 0) + (sum if status > 0 else 0)",
    )
    assert printed(tmp_path, schema, "t_f(&out, 3, 4, 1, 1, NULL)") == "OK 14"


@pytest.mark.parametrize(
    ("invariants", "used", "unused"),
    [
        ([], set(), {"entry_points", "tree"}),
        (["a <= b + 1"], {"integers"}, {"loops", "coerce", "call_sites", "comparisons", "results"}),
    ],
)
def test_a_plain_schema_runs_few_modules_of_the_compiler(tmp_path, invariants, used, unused):
    schema = tmp_path / "t.yaml"
    struct = {"fields": {"a": "u32", "b": "u32"}, "invariants": invariants}
    schema.write_text(json.dumps({"types": {"s": struct}}))
    program = f"""if True:
        import sys
        sys.path.insert(0, {str(support.ROOT / "generator")!r})
        from shapec.cli import main
        main(["generate", {str(schema)!r}, "-o", {str(tmp_path)!r}])
        print(*[name for name, module in sys.modules.items() if type(module) is type(sys)])
    """
    loaded = support.run(sys.executable, "-c", program).stdout.split()
    run = {name.removeprefix("shapec.lower.rules.") for name in loaded}
    assert used <= run
    assert not unused & run
