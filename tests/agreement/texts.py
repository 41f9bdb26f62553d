"""A value's text written again in other ways: some that keep its meaning, and some that do not."""

import contextlib
import copy
import json

import yaml

from shapec.evaluate.document import root_of
from shapec.evaluate.dump import dump_node
from shapec.faults import Source
from shapec.read.json_text import compose_json
from shapec.read.nodes import Mapping, Scalar, Sequence
from shapec.read.scalars import double_quoted
from strategies import AWKWARD_TEXT

FORMER = "old "  # starts each former name
_WORDS = r"""
    null ~ Null unknown Unknown "null" 'unknown' true FALSE yEs oN y [] {} [1] [[]] {a:1} << "<<" 0
    -0 +0 1 -1 -2 +7 00 010 -01 0.0 00.5 3.0 3. .5 -.5 . 1e3 1E+2 15e-1 10e-1 1e e5
    0e999999999999999 0x1F -0X1f 0x 0xG 0x00000000000000000001 0xffffffffffffffff
    0x10000000000000000 0o7 0b1 1_0 "1,5" 127 128 -128 -129 255 256 65535 65536 2147483648
    4294967295 4294967296 9223372036854775807 9223372036854775808 -9223372036854775808
    -9223372036854775809 18446744073709551615 1e19 1e20 -1e30 18446744073709551616 1e400 -1e400
    1e-400 1e99999999999999999999 .inf -.INF +.Inf .NaN -.nan inf nan 16777217 16777217.000000001
    1.00000005960464477539062500001 1.000000059604644775390625 0x1000001 3.4028235e38
    3.4028235677973366e38 3.4028235677973367e38 1e39 7e-46 7.1e-46 2.4703282292062327e-324
    2.4703282292062328e-324 9007199254740993 1.7976931348623158e308 1.7976931348623159e308 "\t1" ٣
    NULL nULL "NULL" NaN "NaN" Infinity "Infinity" -Infinity "-Infinity" "+Infinity" "0x1F" [255,0]
"""
_NODES = _WORDS.split()
_NODES += ["", "{a: 1}", "{[a]: 1}", "{<<: 1}", "{<<: [1]}", "{<<: {}}", "{<<: []}", "*none", "1,5"]
_NODES += [
    f'!!binary "{text}"' for text in ("", "YQ==", "YQ=", "Y Q\\n==", "/w==", "YR==", "=", "é")
]
_NODES += ['!!null ""', "!!null NULL", "!!null 'x'", "!!int 0x1F", "!!str 0x1F", "!!float NaN"]
_NODES += ["&loop [*loop]", "[" * 70 + "]" * 70, "1" * 500, "0." + "0" * 400 + "1e401", "x" * 300]
_TAGS = ["!", "!!str", "!!int", "!!null", "!!binary", "!!map", "!!seq", "!!set", "!own"]
_SPLINTERS = [*"{}[],:#&*!|>'\"%@?-\t\n \0\x7f\x85\u2028\ufeff", ": ", "\n---\n", "\n...\n", "\r"]
_JSON_SPLINTERS = ["", *"{}[],:\"'\\/#`+-.0eE\t\n\r\f \0\x7f\xa0\u201c\u2028\ufeff", "//", "True"]
_JSON_SPLINTERS += [r"\ud83d", r"\ude00", r"\ud83d\ude00", r"\ud83d\u0041", r"\u00", r"\x41", r"\/"]


def rewritten(rng, text):
    """Bytes that hold `text` in some other form, and more often than not with a fault."""
    root = root_of(Source("", text.encode()))
    rate = rng.choice([0, 1, 1, 2]) / (2 + text.count(",") + text.count(":"))
    text = _Writer(rng, rate).node(root)
    if rng.random() < 0.3:
        with contextlib.suppress(yaml.YAMLError):
            text = _in_block_style(rng, text)
    if rng.random() < 0.15:
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(["", *_SPLINTERS]) + text[at + rng.choice([0, 1, 1, 9999]) :]
    if rng.random() < 0.1:
        text = text.replace("\n", "\r\n")
    encoding = rng.choice(["utf-8"] * 20 + ["utf-8-sig", "utf-16-le", "utf-16-be", "latin-1"])
    return ("\ufeff" * encoding.startswith("utf-16") + text).encode(encoding, "replace")


def rewritten_json(rng, text):
    """The same for JSON."""
    root = compose_json(Source("", text.encode()))
    rate = rng.choice([0, 1, 1, 2]) / (2 + text.count(",") + text.count(":"))
    text = _JsonWriter(rng, rate).node(root)
    if rng.random() < 0.25:
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(_JSON_SPLINTERS) + text[at + rng.choice([0, 0, 1, 9999]) :]
    encoding = rng.choice(["utf-8"] * 30 + ["utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
    return text.encode(encoding, "replace")


def _in_block_style(rng, text):
    events = list(yaml.parse(text, yaml.CBaseLoader))
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            event.flow_style = rng.random() < 0.2
        elif isinstance(event, yaml.ScalarEvent) and event.style:
            event.style = rng.choice("\"'|>")
    return yaml.emit(events, allow_unicode=True, width=rng.choice([20, 80]))


class _Writer:
    def __init__(self, rng, rate):
        self.rng = rng
        self.rate = rate
        self.anchors = {}  # by the text that each stands for

    def slips(self):
        return self.rng.random() < self.rate

    def node(self, node):
        rng = self.rng
        if self.slips():
            aliases = [f"*{name}" for name in self.anchors.values()]
            odd = [double_quoted(text) for text in AWKWARD_TEXT]
            return rng.choice(rng.choice([_NODES, _NODES, _NODES, odd, aliases or _NODES]))
        node = self.shorthand(node)
        plain = dump_node(node)
        if plain in self.anchors and rng.random() < 0.7:
            return f"*{self.anchors[plain]}"
        if isinstance(node, Scalar):
            text = self.scalar(node, plain)
        elif isinstance(node, Mapping):
            text = self.mapping(self.edited(node.pairs))
        else:
            text = f"[{self.joined(map(self.node, self.edited(node.items)))}]"
        if self.slips() and rng.random() < 0.3:
            text = f"{rng.choice(_TAGS)} {text}"
        return self.anchored(text, plain)

    def shorthand(self, node):
        """Now and then a former name for a name, or one element for a list."""
        if isinstance(node, Scalar) and self.slips():
            node = copy.copy(node)
            node.text, node.style = FORMER + node.text, '"'
        if isinstance(node, Sequence) and node.items and self.slips():
            return node.items[0]
        return node

    def anchored(self, text, meaning):
        if self.rng.random() < 0.85:
            return text
        self.anchors[meaning] = name = f"a{self.rng.randrange(40)}"
        return f"&{name} {text}"

    def scalar(self, node, plain):
        if node.tag or not node.text:
            return plain
        if self.slips():
            at = self.rng.randrange(len(node.text))
            typo = self.rng.choice(["", "0", "x", node.text[at] * 2, node.text[at].upper()])
            return double_quoted(node.text[:at] + typo + node.text[at + 1 :])
        return double_quoted(node.text) if self.rng.random() < 0.1 else plain

    def edited(self, parts):
        parts = list(parts)
        while parts and self.slips():
            if self.rng.random() < 0.5:
                parts.pop(self.rng.randrange(len(parts)))
            else:
                parts.append(self.rng.choice(parts))
        return parts

    def mapping(self, pairs):
        rng = self.rng
        rng.shuffle(pairs)
        entries = []
        while pairs:
            if rng.random() < 0.1:
                merged = [self.merged(pairs) for _ in range(rng.choice([1, 1, 2]))]
                is_list = len(merged) > 1 or rng.random() < 0.2
                entries.append(f"<<: [{self.joined(merged)}]" if is_list else f"<<: {merged[0]}")
            else:
                key, value = pairs.pop()
                entries.append(f"{self.node(key)} : {self.node(value)}")
        return f"{{{self.joined(entries)}}}"

    def merged(self, pairs):
        """A mapping with some of `pairs`, which may also stay where they are, to override it."""
        taken = pairs[: self.rng.randint(0, len(pairs))]
        if self.rng.random() < 0.7:
            del pairs[: len(taken)]
        return self.anchored(self.mapping(self.edited(taken)), object())

    def joined(self, parts):
        return self.rng.choice([", ", ", ", ",\n ", ", # é\n "]).join(parts)


class _JsonWriter(_Writer):
    def node(self, node):
        rng = self.rng
        if self.slips():
            odd = [json.dumps(text) for text in AWKWARD_TEXT]
            return rng.choice(rng.choice([_WORDS.split(), _WORDS.split(), odd, _NODES]))
        node = self.shorthand(node)
        if isinstance(node, Scalar):
            if not node.style and rng.random() < 0.9:
                return node.text
            text = node.text + "x" * self.slips()
            return json.dumps(text, ensure_ascii=rng.random() < 0.5)
        if not isinstance(node, Mapping):
            return f"[{self.joined(map(self.node, self.edited(node.items)))}]"
        pairs = self.edited(node.pairs)
        rng.shuffle(pairs)
        colon = rng.choice([":", ": ", "\n:\t"])
        return f"{{{self.joined(self.node(key) + colon + self.node(item) for key, item in pairs)}}}"

    def joined(self, parts):
        return self.rng.choice([", ", ",", ",\n  ", " ,\r\n\t", ",\r"]).join(parts)
