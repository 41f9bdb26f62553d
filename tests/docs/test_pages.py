"""The code in the README and the manual runs, and their links lead somewhere."""

import re

import pytest
from pages import FENCE, Block, Page, blocks

from support import ROOT

PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)


@each_page
def test_code_runs_as_shown(path, tmp_path):
    page = Page(tmp_path)
    for block in blocks(path.read_text("utf-8")):
        try:
            page.run(block)
        except AssertionError as error:
            pytest.fail(f"{path.relative_to(ROOT)}:{block.line}: {error}", pytrace=False)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(path):
    prose = re.sub(r"`[^`]*`", "", FENCE.sub("", path.read_text("utf-8")))
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@pytest.mark.parametrize(
    "block",
    [
        Block(1, "yaml", "", "types: {t: {fields: {x: u33}}}\n"),
        Block(1, "c", "", "int f(void) { return x; }\n"),
        Block(1, "body", "", "assert(1 + 1 == 3);\n"),
        Block(1, "console", "", "$ echo one\ntwo\n"),
        Block(1, "console", "", "$ false\n"),
        Block(1, "excerpt", "LICENSE", "All wrongs reserved.\n"),
        Block(1, "python", "", "pass\n"),
    ],
    ids=lambda block: block.kind,
)
def test_wrong_code_is_noticed(block, tmp_path):
    with pytest.raises(AssertionError):
        Page(tmp_path).run(block)
