"""Large expressions work up to the stated limits, and no schema can hang the generator."""

import resource

import pytest

import support
from strategies import flow


def function(value, lets=None, gives=None, **more):
    body = {"params": {"a": "u8"}, "let": lets or {}, "returns": "u64", "value": value, **more}
    return body | ({"examples": [{"args": {"a": 99}, "gives": gives}]} if gives else {})


def run(tmp_path, schema, command="check", *args):
    """Under caps that only a runaway would reach."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    support.write_files(tmp_path, {"t.yaml": flow(schema)})
    return support.shapec(command, "t.yaml", *args, cwd=tmp_path, preexec_fn=cap)


def chained(count, step):
    return {"l0": "a"} | {f"l{i + 1}": step.replace("@", f"l{i}") for i in range(count)}


def test_long_chains_are_accepted_and_run_in_c(tmp_path):
    arms = " else ".join(f"{2 * i} if a == {i}" for i in range(100)) + " else 0"
    functions = {
        "arms": function(arms, gives=198),
        "lets": function("l100", chained(100, "(@ + 1) % 1000"), gives=199),
        "shared": function("l100", chained(100, "min(@, @ + 1)"), gives=99),
        "terms": function(" + ".join(["a"] * 400), gives=39600),
        "members": function(f"1 if a in {list(range(2000))} else 0", gives=1),
    }
    result = run(
        tmp_path, {"functions": functions}, "generate", "-o", "out", "--tests", "--no-runtime"
    )
    assert result.stderr == ""
    out = tmp_path / "out"
    support.run(support.compile_c(out, out / "tests" / "t.test.c", libs=("-lyaml", "-lcmocka")))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (function("a + " * 6000 + "a"), "the limit is 20,000"),
        (function("a+" * 9000 + "a"), "nested more than 500 deep"),
        (function("-" * 19000 + "a"), "nested more than 500 deep"),
        (function("(" * 5000 + "a" + ")" * 5000), "nested more than 200 deep"),
        (function("len([a " + "for i in [a] " * 1000 + "])"), "nested more than 500 deep"),
        (function("l999", chained(999, "@ + 1")), "counting the lets"),
        (function("9" * 10000), "does not fit in 64 bits"),
        (function("0x" + "f" * 10000), "does not fit in 64 bits"),
        (function("(1 if 0 < " * 40 + "a" + " < 9 else 0)" * 40), "50,000 operations"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_expression_past_a_limit_is_refused_once(tmp_path, body, message):
    result = run(tmp_path, {"functions": {"f": body}})
    assert (result.returncode, result.stderr.count(": error: ")) == (1, 1)
    assert message in result.stderr


ENDLESS = 10**18
NAN = {"n": "1e308 * 10.0 * 0.0"}
DOUBLING = {f"g{i}": function(f"g{i + 1}(a) + g{i + 1}(a)") for i in range(30)}


@pytest.mark.parametrize(
    "functions",
    [
        {"f": function(f"[i for i in range({ENDLESS}) if i != 1][{ENDLESS // 2}]", gives=1)},
        {"f": function(f"1 if unique(range({ENDLESS})) else 0", gives=1)},
        {f"f{i}": function(f"prod(range(1, {ENDLESS}))", gives=1) for i in range(200)},
        {"f": function(f"sum(range({ENDLESS}){'[1:]' * 100})", gives=1)},
        {"f": function(f"1 if unique(n for i in range({ENDLESS})) else 0", NAN, gives=1)},
        {"f": function("g0(a)", gives=1), **DOUBLING, "g30": function("a")},
    ],
    ids=["index", "memory", "many", "slices", "nans", "doubling"],
)
def test_an_example_that_would_never_end_is_a_fault(tmp_path, functions):
    result = run(tmp_path, {"functions": functions})
    assert result.returncode == 1
    assert "too many steps" in result.stderr


def test_large_honest_data_is_not_refused(tmp_path):
    rules = [
        "unique(ids) and all(i in ids for i in ids)",
        "all(a + b > 0 or a == b for a in ids[:1200] for b in ids[:1200])",
    ]
    schema = {"types": {"table": {"fields": {"ids": "list(u32)"}, "invariants": rules}}}
    support.write_files(tmp_path, {"ids.yaml": flow({"ids": list(range(50_000))})})
    result = run(tmp_path, schema, "validate", "--type", "table", "ids.yaml")
    assert (result.returncode, result.stderr) == (0, "")
