"""Doxygen reads the headers without a warning, and finds what they say."""

import random
import re
from xml.etree import ElementTree as ET

import support
from strategies import AWKWARD_TEXT, flow, schema_text

support.need_tools("doxygen")

MARKUP = """@param \\ref @cond \\endcode @code @{ @} \\f$ <b> </p> <x <!-- &x; &#1; #name
    ::name `a ``` ~~~ "
    \\" [a](#b) [a](b.md) ![a](b) {@link a::b() $x$ % # - -# . --- === > | 1. * ** _ \\ @ \\n
    ' /*! //! /// // /** //@{"""


def doxygen(folder, *schemas):
    """Gives the warnings, under the manual's settings and others that only choose the output."""
    page = (support.ROOT / "docs" / "c-api.md").read_text("utf-8")
    advised = re.search(r"<!-- file: Doxyfile -->\n```text\n(.*?)```", page, re.DOTALL)[1]
    output = (
        "QUIET = YES\nHAVE_DOT = NO\nGENERATE_HTML = NO\nGENERATE_LATEX = NO\nGENERATE_XML = YES"
    )
    support.shapec("generate", *schemas, "-o", "out", cwd=folder, check=True)
    return support.run("doxygen", "-", stdin=advised + output, cwd=folder).stderr


def test_docs_bounds_and_rules_are_found(tmp_path):
    schemas = [*support.SCHEMAS.glob("*.yaml"), support.ROOT / "tests/c/kinds.yaml"]
    assert doxygen(tmp_path, *schemas, support.ROOT / "examples/dlpack/tensor.yaml") == ""
    docs = {
        part.findtext("name"): part.find("detaileddescription")
        for file in tmp_path.glob("xml/*.xml")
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
    support.write_files(tmp_path, {"t.yaml": f"doc: {flow(text())}\n{schema_text(types)}"})
    assert doxygen(tmp_path, "t.yaml") == ""
    assert all((tmp_path / "xml" / f"structr__{name}.xml").exists() for name in types)
