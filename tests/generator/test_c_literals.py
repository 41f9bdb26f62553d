"""Numbers and text reach C unchanged, and lines are broken only where that changes nothing."""

import math
import random
import re
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

import strategies
import support
from shapec.lower import literals, wrap
from shapec.model.types import F32, F64, I64, U64


def printed(folder, statements):
    source = '#include <stdio.h>\n#include "shapec_descriptor.h"\nint main(void)\n{\n'
    source += "\n".join(line for one in statements for line in wrap.wrap(one)) + "\n}\n"
    return support.run_c(folder, "{}", source).split("\n")[:-1]


def test_numbers_keep_every_bit(tmp_path):
    rng = random.Random(1)
    statements, expected = [], []
    for type, code, c_type in ((F32, "f", "float"), (F64, "d", "double")):
        values = [strategies.random_value(rng, type) for _ in range(200)]
        for value in [-0.0, -math.inf, *(x for x in values if not math.isnan(x))]:
            literal = literals.scalar(type, value)
            bits = f"(unsigned long long)shapec_{type.name}_bits_(x)"
            statements.append(
                f'{{ static const {c_type} x = {literal}; printf("%llx\\n", {bits}); }}'
            )
            expected.append(f"{int.from_bytes(struct.pack(f'>{code}', value), 'big'):x}")
    for value in (I64.low, I64.low + 1, -(2**31), 2**31, 2**32, I64.high, 2**63, U64.high):
        form, c_type = ("lld", "long long") if value < 0 else ("llu", "unsigned long long")
        statements.append(f'{{ {c_type} x = {literals.integer(value)}; printf("%{form}\\n", x); }}')
        expected.append(str(value))
    assert printed(tmp_path, statements) == expected


def test_strings_keep_every_byte_even_when_wrapped(tmp_path):
    rng = random.Random(2)
    pieces = [text.encode() for text in [*strategies.AWKWARD_TEXT, "??", "?", "7", "f"]]
    texts = [bytes(range(256)), *(b"".join(rng.choices(pieces, k=40)) for _ in range(60))]
    show = 'for (size_t i = 0; i + 1 < sizeof s; i++) { printf("%02x", s[i]); } puts(""); }'
    statements = [
        line
        for text in texts
        for line in ("{", f"const unsigned char s[] = {literals.string(text)};", show)
    ]
    assert printed(tmp_path, statements) == [text.hex() for text in texts]


@given(st.text("*/?\\ a\u202e\0\r"))
def test_comment_text_cannot_leave_its_comment(text):
    safe = literals.comment_text(text)
    assert safe.isprintable()
    assert not re.search(r"\*/|/\*|\?\?/", safe)


_EXPRESSIONS = st.recursive(
    st.sampled_from(["v->a_long_member_name", "1e-05", '"a, (b"', "','", "-1"]),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from([" && ", " < ", " + "]), inner).map("".join),
        st.lists(inner, min_size=1).map(lambda args: f"call({', '.join(args)})"),
    ),
    max_leaves=30,
)


@given(_EXPRESSIONS)
def test_wrapping_moves_only_white_space(expression):
    line = f"    return {expression};"
    tokens = r'"[^"\n]*"|\S'
    assert re.findall(tokens, "\n".join(wrap.wrap(line))) == re.findall(tokens, line)


def test_wrapping_aligns_with_the_open_bracket():
    line = "if (first_condition(a, b) && second_condition(c, d)) return call(one, two);"
    assert wrap.wrap(line, 52) == [
        "if (first_condition(a, b) &&",
        "    second_condition(c, d)) return call(one, two);",
    ]


@pytest.mark.parametrize(
    ("code", "is_needed"),
    [
        ("    return x < 0.1;\n", True),
        ("    *out = -1.0e+300;\n", True),
        ('    f("a \\" /*", 0.1); /* 0.5 */\n', True),
        ("    {/* x */ 0.1}\n", True),
        ("    return x\n           * 0.1;\n", True),
        ("    return 16777217.0;", True),
        ("/* Takes\n   0.1 s. */\n", False),
        ("    return x < 0.5 + 0.1f;\n", False),
        ('    f("0.1");\n', False),
        ("    double x; /**< Default: 0.1 */\n", False),
        ("/* Is 0.1\n * or 0.2\n */\n", False),
    ],
)
def test_only_a_double_in_code_asks_for_the_check_of_constants(code, is_needed):
    assert literals.needs_doubles(["int x;\n", code]) == is_needed
