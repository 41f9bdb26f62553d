"""Each limit of the type language is met exactly, and what has no limit needs no stack."""

import pytest
from checking import checked, faults_in

import support
from chains import chain

LONG = 3000


CHAINS = {
    "by value": (64, "types", "{fields: {}}", "{fields: {x: PREVIOUS}}"),
    "transparent": (
        8,
        "types",
        "{transparent: true, fields: {x: u8}}",
        "{transparent: true, fields: {x: {type: PREVIOUS, view: true}}}",
    ),
    "calls": (32, "functions", "{returns: u8, value: 1}", "{returns: u8, value: PREVIOUS()}"),
    "pointers": (64, "types", "{fields: {}}", "{fields: {x: {type: PREVIOUS, view: true}}}"),
}


@pytest.mark.parametrize("name", CHAINS)
def test_a_chain_is_accepted_up_to_its_limit_and_reported_once_past_it(tmp_path, name):
    limit, section, first, link = CHAINS[name]
    assert len(getattr(checked(tmp_path, chain(section, limit, first, link)), section)) == limit
    for count in (limit + 1, LONG):
        (fault,) = faults_in(tmp_path, chain(section, count, first, link))
        assert f"more than {limit} deep" in fault.message


@pytest.mark.parametrize(
    ("section", "first", "link"),
    [
        ("constants", "0", "PREVIOUS + 1"),
        ("types", "{type: u8}", "{type: PREVIOUS}"),
        ("types", "{fields: {}}", "{fields: {x: {type: list(PREVIOUS), default: []}}}"),
        ("types", f"{{fields: {{x: list(n{LONG - 1})}}}}", "{fields: {x: list(PREVIOUS)}}"),
    ],
    ids=["constants", "aliases", "views", "a ring of views"],
)
def test_a_chain_with_no_limit_is_generated(tmp_path, section, first, link):
    out = support.generate(tmp_path, chain(section, LONG, first, link))
    assert f"t_n{LONG - 1}" in (out / "t.gen.h").read_text(encoding="utf-8").lower()


def test_defaults_cannot_nest_a_value_past_the_limit(tmp_path):
    first, link = "{fields: {}}", "{fields: {x: {type: list(PREVIOUS), default: [{}]}}}"
    assert checked(tmp_path, chain("types", 32, first, link)).types["n31"].depth == 63
    (fault,) = faults_in(tmp_path, chain("types", LONG, first, link))
    assert (fault.place.line, "more than 64 deep" in fault.message) == (LONG - 31, True)


def test_a_long_cycle_is_reported_once_and_briefly(tmp_path):
    (fault,) = faults_in(tmp_path, chain("constants", LONG, f"n{LONG - 1}", "PREVIOUS"))
    assert len(fault.message) < 100


def test_thousands_of_misspellings_are_all_reported_and_the_first_get_advice(tmp_path):
    members = ", ".join(f"member{i}" for i in range(LONG))
    fields = ", ".join(f"f{i}: {{type: e, default: membre{i}}}" for i in range(LONG))
    text = f"types: {{e: {{values: [{members}]}}, s: {{fields: {{{fields}}}}}}}"
    faults = faults_in(tmp_path, text)
    assert len(faults) == LONG
    assert (faults[0].hint, faults[-1].hint) == ('did you mean "member0"?', "")


def test_imports_nest_64_deep(tmp_path):
    def files(depth):
        return {f"n{i}": f"imports: [n{i + 1}.yaml]" for i in range(1, depth)} | {f"n{depth}": "{}"}

    assert checked(tmp_path, "imports: [n1.yaml]", **files(64)).imports
    for depth in (65, 1500):
        (fault,) = faults_in(tmp_path, "imports: [n1.yaml]", **files(depth))
        assert "more than 64 deep" in fault.message


def test_a_type_may_take_256_kib_and_no_more(tmp_path):
    text = "types: {{s: {{fields: {{a: {{type: list(u32), size: {}, view: {}}}}}}}}}"
    assert not checked(tmp_path, text.format(65536, False)).types["s"].has_view
    assert checked(tmp_path, text.format(65537, True)).types["s"].has_view
    (fault,) = faults_in(tmp_path, text.format(65537, False))
    assert "262,148 bytes" in fault.message
