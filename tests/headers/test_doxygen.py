"""Doxygen reads the headers without a warning, and finds what they say."""

import random
from xml.etree import ElementTree as ET

import pytest

import support
from strategies import AWKWARD_TEXT, flow, schema_text

support.need_tools("doxygen")

MARKUP = """@param \\ref @cond \\endcode @code @{ @} \\f$ <b> </p> <x <!-- &x; &#1; #name
    ::name `a ``` ~~~ "
    \\" [a](#b) [a](b.md) ![a](b) {@link a::b() $x$ % # - -# . --- === > | 1. * ** _ \\ @ \\n
    ' /*! //! /// // /** //@{"""


def doxygen(out, *settings):
    """Gives the warnings."""
    lines = [f'INPUT = "{out}"', "FILE_PATTERNS = *.gen.h", "QUIET = YES", "HAVE_DOT = NO"]
    lines += ["GENERATE_LATEX = NO", "GENERATE_XML = YES", *settings]
    return support.run("doxygen", "-", stdin="\n".join(lines), cwd=out).stderr


@pytest.fixture
def out(tmp_path):
    schemas = [*support.SCHEMAS.glob("*.yaml"), support.ROOT / "tests/c/kinds.yaml"]
    return support.generate(tmp_path, schemas)


def test_its_default_settings_give_no_warning(out):
    assert doxygen(out) == ""


def test_docs_bounds_and_rules_are_found(out):
    settings = ["MACRO_EXPANSION = YES", f'INCLUDE_PATH = "{support.RUNTIME}"']
    assert doxygen(out, *settings, "EXTRACT_ALL = YES", "EXTRACT_STATIC = YES") == ""
    docs = {
        part.findtext("name"): part.find("detaileddescription")
        for file in out.glob("xml/*.xml")
        for part in ET.parse(file).iter()
        if part.tag in ("memberdef", "enumvalue")
    }
    assert "At least 1. Default: 1." in "".join(docs["vertical"].itertext())
    assert "Do not pad." in "".join(docs["LOCO_PAD_MODE_VALID"].itertext())
    assert "0 <= row < shape.height\n" in docs["loco_feature_index_check_within"].findtext(
        ".//verbatim"
    )


def test_users_text_is_not_taken_for_markup(tmp_path):
    rng = random.Random(3)
    pieces = [*MARKUP.split(), *AWKWARD_TEXT, "\n", "\n\n", "\n    ", " ", " "]

    def text():
        return "".join(rng.choices(pieces, k=rng.randint(1, 6)))

    types = {}
    for number in range(400):
        field = {"type": "string", "doc": text(), "default": text()}
        rule = {"rule": f"x != {text() + 'unlike'!a}", "message": text()}
        types[f"s{number}"] = {"doc": text(), "fields": {"x": field}, "invariants": [rule]}
    out = support.generate(tmp_path, f"doc: {flow(text())}\n{schema_text(types)}")
    assert doxygen(out, "GENERATE_HTML = NO") == ""
    assert len(list(out.glob("xml/struct*.xml"))) == len(types)
