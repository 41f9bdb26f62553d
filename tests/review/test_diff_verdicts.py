"""Holds each verdict of `shapec diff` against the compiler, real loads and real calls.

For the listed cases a mark must be there exactly if something breaks. For random edits of random
schemas it is enough that nothing breaks where there is no mark. DIFF_SEED picks other edits.
"""

import os
import random
from collections import Counter
from typing import NamedTuple

import c_probes
import mutations
import pytest
from witnesses import compounds, edges, spoiled_call, spoiled_text

import support
from schema_changes import CASES, text_of
from shapec.diff import compare
from shapec.diff.changes import BEHAVIOUR, LAYOUT, SOURCE, YAML
from shapec.faults import FaultError
from shapec.lower import names
from shapec.model.sizes import Sizes
from strategies import model_of, random_types, schema_text

_SEED = int(os.environ.get("DIFF_SEED", "0"))
_EDITS = 400
_COMPILED = 60  # of those


class Edit(NamedTuple):
    old_text: str
    new_text: str
    old: object
    new: object
    changes: list

    @staticmethod
    def between(name, old_text, new_text):
        old, new = model_of(old_text, name), model_of(new_text, name)
        return Edit(old_text, new_text, old, new, compare([old], [new]))

    def has(self, mark, subject=None):
        """Anywhere, or in one type or function."""
        return any(
            change.breaks & mark
            for change in self.changes
            if subject is None or f"{change.subject}.".replace("(", ".").startswith(f"{subject}.")
        )

    def functions(self):
        """The subject of each that both sides have, and its two versions."""
        old, new = (
            {
                f"{f.owner.name}.{f.name}" if f.owner else f.name: f
                for holder in (schema, *compounds(schema))
                for f in holder.functions.values()
            }
            for schema in (self.old, self.new)
        )
        return [(subject, old[subject], new[subject]) for subject in old if subject in new]

    def __repr__(self):
        return f"\n{self.old_text}\n{self.new_text}\n{[c[:3] for c in self.changes]}"


def sides_of(tmp_path_factory, edits):
    return [
        c_probes.Side(tmp_path_factory.mktemp("c"), {name: e[side] for name, e in edits.items()})
        for side in (0, 1)
    ]


# The listed cases


@pytest.fixture(scope="module")
def cases():
    return {
        name: Edit.between(name, text_of(name, case.old), text_of(name, case.new))
        for name, case in CASES.items()
    }


@pytest.fixture(scope="module")
def case_sides(tmp_path_factory, cases):
    """A prefix of the same length for each, so that none starts another."""
    texts = {
        f"c{number:03}": [text_of(f"c{number:03}", side) for side in CASES[name][:2]]
        for number, name in enumerate(cases)
    }
    return dict(zip(texts, cases, strict=True)), *sides_of(tmp_path_factory, texts)


def marked(cases, mark):
    return {name for name, edit in cases.items() if edit.has(mark)}


def test_layout_verdicts_are_the_compilers(cases, case_sides):
    name_of, old, new = case_sides
    moved = {name_of[prefix] for prefix, _ in c_probes.moved(old, new)}
    assert marked(cases, LAYOUT) == moved | {name for name in CASES if CASES[name].reinterprets}


def test_source_verdicts_are_the_compilers(cases, case_sides):
    name_of, old, new = case_sides
    refused = {name_of[prefix] for prefix in c_probes.refused(old, new)}
    assert marked(cases, SOURCE) == refused | {name for name in CASES if CASES[name].retypes}


@pytest.mark.parametrize("name", CASES)
def test_yaml_verdicts_are_those_of_real_loads(cases, name):
    edit = cases[name]
    words = edges(edit.old_text, edit.new_text)
    for kind in compounds(edit.old):
        is_marked = edit.has(YAML, kind.name)
        new, tries = edit.new.types.get(kind.name), 2000 if is_marked else 100
        text = spoiled_text(random.Random(0), kind, new, words, tries)
        assert is_marked == (text is not None), text


def test_behaviour_verdicts_are_those_of_real_calls_and_initializers(cases, case_sides):
    name_of, old, new = case_sides
    differ = {name_of[prefix] for prefix, _ in c_probes.restarted(old, new)}
    for name, edit in cases.items():
        if any(spoiled_call(random.Random(0), *pair, 200) for _, *pair in edit.functions()):
            differ.add(name)
    differ |= {name for name in CASES if CASES[name].misleads}
    # A new form of text is no new value, and has the other mark.
    assert marked(cases, BEHAVIOUR) == differ - {name for name in CASES if CASES[name].rewrites}


@pytest.mark.parametrize(
    ("cc", "word", "widest"),
    [("x86_64-linux-gnu-gcc", 8, 8), ("arm-none-eabi-gcc", 4, 8), ("i686-linux-gnu-gcc", 4, 4)],
)
def test_sizes_are_those_of_each_target(tmp_path, cc, word, widest):
    support.need_tools(cc)
    text = schema_text(random_types(random.Random(1), 150, defaults=False))
    out = support.generate(tmp_path, text)
    sizes = Sizes(word, widest)
    claims = "".join(
        f'_Static_assert({operator}({names.type_name(kind)}) == {number}, "{kind.name}");\n'
        for kind in compounds(model_of(text))
        for operator, number in zip(("sizeof", "_Alignof"), sizes.of_compound(kind), strict=True)
    )
    (out / "sizes.c").write_text(f'#include "t.gen.h"\n{claims}')
    support.run(cc, "-ffreestanding", f"-I{support.RUNTIME}", "-fsyntax-only", out / "sizes.c")


# Random edits


@pytest.fixture(scope="module")
def edits():
    """Some start from an edited schema, so that what one edit adds another may take away."""
    rng, found = random.Random(_SEED), {}
    while len(found) < _EDITS:
        old = rng.choice([mutations.many_types, mutations.many_rules])(rng)
        for _ in range(12):
            name, new = f"e{len(found):04}", mutations.mutated(rng, old)
            try:
                found[name] = Edit.between(name, *(mutations.text_of(s, name) for s in (old, new)))
            except FaultError:
                continue
            if rng.random() < 0.3 and mutations.RENAMED not in found[name].new_text:
                old = new
    return found


@pytest.fixture(scope="module")
def edit_sides(tmp_path_factory, edits):
    """As many kinds of change as there is room for."""
    seen, ranks = Counter(), {}
    for name, edit in edits.items():
        kind = frozenset((change.text.partition(" ")[0], change.breaks) for change in edit.changes)
        seen[kind] += 1
        ranks[name] = seen[kind], len(kind)
    chosen = sorted(edits, key=ranks.get)[:_COMPILED]
    return sides_of(tmp_path_factory, {name: edits[name] for name in chosen})


def test_edits_are_both_marked_and_not(edits):
    marks = (SOURCE, LAYOUT, YAML, BEHAVIOUR)
    counts = Counter((mark, edit.has(mark)) for edit in edits.values() for mark in marks)
    assert min(counts[mark, has] for mark in marks for has in (False, True)) > _EDITS // 8
    assert sum(not edit.has(sum(marks)) for edit in edits.values()) > _EDITS // 8


def test_no_edit_stops_c_from_compiling_unmarked(edits, edit_sides):
    for name, error in c_probes.refused(*edit_sides).items():
        assert edits[name].has(SOURCE), (error, edits[name])


def test_no_edit_moves_a_byte_unmarked(edits, edit_sides):
    for name, kind in c_probes.moved(*edit_sides):
        assert edits[name].has(LAYOUT, kind), (kind, edits[name])


def test_no_edit_changes_an_initializer_or_a_constant_unmarked(edits, edit_sides):
    for name, subject in c_probes.restarted(*edit_sides):
        # Its text is also different where a name or a form is, and C would have to be edited.
        is_rewritten = edits[name].has(YAML, subject) and edits[name].has(SOURCE)
        is_rewritten |= any(c.text.endswith("transparent") for c in edits[name].changes)
        assert is_rewritten or edits[name].has(BEHAVIOUR, subject), (subject, edits[name])


def test_no_edit_spoils_a_stored_value_unmarked(edits):
    rng = random.Random(_SEED)
    for edit in edits.values():
        words = edges(edit.old_text, edit.new_text)
        for kind in compounds(edit.old):
            if not edit.has(YAML, kind.name):
                text = spoiled_text(rng, kind, edit.new.types.get(kind.name), words, 12)
                assert text is None, (kind.name, edit)


def test_no_edit_changes_a_call_unmarked(edits):
    rng = random.Random(_SEED)
    for edit in edits.values():
        for subject, old, new in edit.functions():
            if not edit.has(BEHAVIOUR, subject):
                assert spoiled_call(rng, old, new, 10) is None, (subject, edit)
