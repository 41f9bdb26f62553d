"""YAML text to nodes: places, merges, limits, and how libyaml's refusals are worded."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shapec.evaluate.dump import dump_node
from shapec.faults import Fault, Place, Source
from shapec.read import as_written, compose, locate
from shapec.read.events import TextError
from shapec.report import format_faults
from shapec.suggest import nearest


def read(text):
    return compose(Source("f.yaml", text if isinstance(text, bytes) else text.encode()))


def refusal(text):
    with pytest.raises(TextError) as caught:
        read(text)
    place, message, hint, _ = caught.value.faults[0]
    return f"{caught.value.status} {place.line}:{place.column} {message}; {hint}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_way_a_file_is_saved_changes_no_text_or_place(encoding, newline):
    text = "é: 1\nb: >-\n  😀 x\n  y z\n".replace("\n", newline)
    root = read(("\ufeff" * ("16" in encoding) + text).encode(encoding))
    assert dump_node(root) == '{"é": 1, b: "😀 x y z"}'
    place = locate(root.pairs[1][1], 6)
    assert (place.line, place.column) == (4, 5)


@pytest.mark.parametrize("text", ["", "\n", "# only a comment\n"])
def test_a_file_may_hold_no_document(text):
    assert read(text) is None


@pytest.mark.parametrize(
    ("text", "merged"),
    [
        ("{<<: {a: 1, b: 1}, a: 2}", "{a: 2, b: 1}"),
        ("{<<: [{a: 1}, {a: 2, b: 2}], <<: {c: 3, b: 3}}", "{a: 1, b: 2, c: 3}"),
        ("[&x {a: 1}, {<<: {<<: *x, b: 2}}]", "[{a: 1}, {b: 2, a: 1}]"),
        ("{<<: {a: 1, a: 2}}", "{a: 1, a: 2}"),
        ('{"<<": {a: 1}, b: <<}', '{"<<": {a: 1}, b: "<<"}'),
        ("[&x 1, &x 2, *x]", "[1, 2, 2]"),
    ],
)
def test_own_keys_come_first_and_win_over_merged_ones(text, merged):
    assert dump_node(read(text)) == merged


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("a:\n\tb: 1", "SYNTAX 2:1 YAML does not allow a tab here; indent with spaces"),
        ("- [a] == b", "SYNTAX 1:7 text that starts with [ ends at its closing bracket; put"),
        ('- "x" == b', "SYNTAX 1:7 text that starts with a quote ends at the closing quote; put"),
        ("- !a > 0", "SYNTAX 1:8 YAML reads ! as the start of a tag; in a rule"),
        ("```yaml\na: 1\n```", "SYNTAX 1:1 a Markdown fence is no part of YAML"),
        ('// note\n{"a": 1}', "SYNTAX 2:5 a comment starts with # in YAML"),
        ("a:\xa01\nb: 2", "SYNTAX 2:2 a no-break space (U+00A0) is not a space to YAML"),
        ("doc: a: b", 'SYNTAX 1:7 unquoted text cannot hold ": "; put'),
        ("doc: @a", "SYNTAX 1:6 unquoted text cannot start with @; put"),
        ("doc: && a", "SYNTAX 1:7 YAML reads & as the start of an anchor; put"),
        ("a: 1\n  b: 2", "SYNTAX 2:4 this line goes on from the text above it"),
        ("a:\n  b: 1\n c: 2", "SYNTAX 3:2 this does not fit the indentation above it"),
        ("a: 1\nb\nc: 2", 'SYNTAX 3:1 a key has no ": " after it'),
        ("a: [1,\nb: 2\nc: 3", "SYNTAX 3:2 expected a comma, or ] to close ["),
        ("a: [1,,2]", "SYNTAX 1:7 a value is missing inside"),
        ('a: "x\nb: 1', "SYNTAX 2:5 a quote is never closed"),
        ('a: "C:\\dir"', "SYNTAX 1:7 unknown escape inside double quotes; write \\\\"),
        ('a: "\\ud83d\\ude00"', "SYNTAX 1:7 this escape is no Unicode character"),
        ("a: 1\n<<<<<<< HEAD\nb: 2", "SYNTAX 3:1 a merge conflict's marker"),
        ("a: \x7f", "SYNTAX 1:4 the control character U+007F is not allowed"),
        (b"a: 1\nb: \xff", "SYNTAX 2:4 the text is not valid UTF-8; save the file as UTF-8"),
        ("a: x\u2028", "SYNTAX 1:5 a raw U+2028 is read as a line break; write \\u2028"),
        ("a: \x85".encode("utf-16"), "SYNTAX 1:4 a raw U+0085"),
        ("a: 1\n---\nb: 2", "INVALID 2:1 a second document starts here"),
        ("a: *x", 'SYNTAX 1:4 the alias "x" has no anchor before it'),
        ("a: &x [*x]", 'INVALID 1:8 the alias "x" lies inside its own anchor'),
        ("<<: [{}, 1]", 'WRONG_KIND 1:10 "<<" takes a mapping or a list of mappings'),
        ("a: !!set {}", 'INVALID 1:4 the tag "tag:yaml.org,2002:set" is not supported'),
        ("[" * 65 + "]" * 65, "INVALID 1:65 mappings and lists nest more than 64 deep"),
        ("[" * 5000, "INVALID 1:65 mappings and lists nest more than 64 deep"),
        ("- &x " + "[" * 63 + "]" * 63 + "\n- [*x]", "INVALID 2:4 mappings and lists nest more"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_refusal_names_the_place_and_the_cause(text, start):
    assert refusal(text).startswith(start)


def test_aliases_are_refused_only_past_both_limits():
    def document(size, copies):
        return f"[&a {'x' * size}{', *a' * copies}]"

    assert len(read(document(1000, 1000)).items) == 1001  # 200-fold, within 1 MiB
    assert len(read(document(100_000, 90)).items) == 91  # 9 MB, within 100-fold
    assert "more than 100-fold and past 1 MiB" in refusal(document(1000, 1100))


@pytest.mark.parametrize(
    "scalar",
    [
        "a + WORD",
        "a +\n\n     b +   WORD",
        "&x !!str  # a comment\n  a + WORD",
        "'it''s\n  a WORD'",
        '"\\t\\x41\\u00e9\\"\\  \\\n  \\U0001F600 WORD"',
        ">-  # a comment\n  a\n    b\n\n  # no comment WORD\n",
        "|2\n    a\n  WORD\n",
    ],
)
def test_an_offset_in_a_scalar_leads_to_its_line_and_column(scalar):
    text = f"key: {scalar}"
    node = read(text).pairs[0][1]
    place = locate(node, node.text.index("WORD"), 4)
    line = text.split("\n")[place.line - 1]
    assert (line[place.column - 1 :][:4], place.width) == ("WORD", 4)


def test_the_end_of_a_scalar_lies_just_past_its_last_word():
    node = read("- >\n  a +\n").items[0]
    place = locate(node, len(node.text))
    assert (place.line, place.column) == (2, 6)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("- >-\n  f(a,\n    b)\n  + c\n", "f(a,\n  b)\n+ c"),
        ("- f(a,\n    b)\n", "f(a,\n  b)"),
        ("- a  +  b  # no part of it", "a  +  b"),
        ('- "long\\\n  word"', "longword"),
    ],
)
def test_a_scalar_can_be_had_with_its_line_breaks(text, written):
    assert as_written(read(text).items[0]) == written


_PIECES = [
    *"{}[],:#&*!|>'\"%@?-\t\n\\ a\0é",
    ": ",
    "- ",
    "<<",
    "&a ",
    "*a",
    "---",
    "\n  ",
    "%YAML ",
]


@given(st.lists(st.sampled_from(_PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused_at_a_place(text):
    try:
        read(text)
    except TextError as error:
        report = format_faults(error.faults)
    else:
        return
    assert report.startswith("f.yaml:")


def report(line, column, width, **options):
    place = Place(Source("f.yaml", line.encode()), 1, column, width)
    return format_faults([Fault(place, "wrong", "mend it")], **options).splitlines()


def test_a_fault_shows_its_line_with_carets_and_a_hint():
    assert report("a: hieght", 4, 6) == [
        "f.yaml:1:4: error: wrong",
        "    1 | a: hieght",
        "      |    ^^^^^^ mend it",
    ]


def test_carets_stay_beneath_tabs_wide_characters_and_controls():
    assert report("\t日本\x1b: 語x", 7, 2)[1:] == [
        "    1 |     日本<U+001B>: 語x",
        "      |                   ^^^ mend it",
    ]


def test_a_very_long_line_is_cut_around_the_place():
    _, excerpt, carets = report("a" * 5000 + "X" + "b" * 5000, 5001, 1)
    assert len(excerpt) < 200
    assert excerpt.index("X") == carets.index("^")


def test_colour_is_only_on_request():
    assert "\x1b[1;31merror:" in report("a", 1, 1, colour=True)[0]


def test_faults_come_once_each_in_file_order_with_their_notes():
    source = Source("f.yaml", b"a\nb\n")
    late = Fault(Place(source, 2, 1), "late", notes=((Place(source, 1, 1), "see"),))
    lines = format_faults([late, Fault(Place(source, 1, 1), "early"), late]).splitlines()
    assert lines[::3] == [
        "f.yaml:1:1: error: early",
        "f.yaml:2:1: error: late",
        "f.yaml:1:1: note: see",
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("hieght", "height"), ("WIDTH", "width"), ("wdth", "width"), ("size", None)],
)
def test_only_a_close_name_is_suggested(typed, meant):
    assert nearest(typed, ["weight", "height", "width"]) == meant
