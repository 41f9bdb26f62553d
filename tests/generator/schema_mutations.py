"""Damages schemas as careless editing would: in their text, and in their structure."""

import copy
import re

import yaml

from shapec.check import keys
from shapec.model.types import BUILTINS

KEYS = sorted({key for form in vars(keys).values() if type(form) is keys.Form for key in form.keys})
NUMBERS = ["0", "1", "-1", "2", "8", "255", "256", "65536", "2147483648", "4294967296", "1e-5"]
NUMBERS += ["9223372036854775807", "-9223372036854775808", "18446744073709551615", "1e999", "010"]
NUMBERS += ["0.5", "-0.0", ".inf", "-.inf", ".nan", "1_000", "0x", "9" * 5000]
WORDS = [*KEYS, *BUILTINS, *NUMBERS, "void", "true", "false", "null", "~", "", "unknown", "self"]
WORDS += ["kind", "list(u8)", "map(dim)", "list(string)", "list()", "pass", "INVALID", "é", "None"]
PIECES = [*"[]{}():,-#&*!|>'\"%@`?.\\\t\n\r\0 ", ": ", " #", "\n- ", "\n  ", "&a ", "*a", "<<: "]
PIECES += ["---\n", "!!binary ", "\ufeff", "\u2028", " and ", " if ", " for ", " - ", " // ", "()"]


def mutate(rng, text):
    """One to three changes. Most are of structure, since those get past the YAML parser."""
    for _ in range(rng.choice([1, 1, 2, 3])):
        text = rng.choice([_pieces, _lines, _words, _words, _tree, _tree, _tree])(rng, text)
    return text


def _pieces(rng, text):
    at = rng.randint(0, len(text))
    return text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 5, 10**6]) :]


def _lines(rng, text):
    lines = text.splitlines(keepends=True) or [""]
    at = rng.randrange(len(lines))
    line = lines[at]
    lines[at] = rng.choice(["", line * 2, "  " + line, line[2:], line + rng.choice(lines)])
    return "".join(lines)


def _words(rng, text):
    words = list(re.finditer(r"\w+", text))
    if not words:
        return text
    old = rng.choice(words)
    new = rng.choice([rng.choice(WORDS), rng.choice(words)[0], rng.choice(words)[0]])
    if rng.random() < 0.2:
        return re.sub(rf"\b{old[0]}\b", new, text)
    return text[: old.start()] + new + text[old.end() :]


def _tree(rng, text):
    try:
        tree = yaml.load(text, yaml.CBaseLoader)
    except yaml.YAMLError:
        return text
    slots = list(_slots(tree))
    if not slots:
        return text
    holder, key = rng.choice(slots)
    donor, donated = rng.choice(slots)
    value = rng.choice([copy.deepcopy(donor[donated]), *rng.sample(WORDS, 2), [], {}])
    change = rng.choice(["drop", "replace", "wrap", "add", "add", "describe", "describe"])
    if change == "drop":
        del holder[key]
    elif change == "wrap":
        holder[key] = rng.choice([[holder[key]], {"type": holder[key]}, f"list({holder[key]})"])
    elif change == "add" and isinstance(holder, dict):
        holder[rng.choice([*KEYS, str(donated)])] = value
    elif change == "describe" and isinstance(holder[key], str):
        extra = rng.choice(list(keys.FIELD.keys))
        holder[key] = {"type": holder[key], extra: rng.choice([value, "true", "2"])}
    else:
        holder[key] = value
    flow = rng.choice([None, False])
    return yaml.dump(tree, Dumper=yaml.CSafeDumper, sort_keys=False, default_flow_style=flow)


def _slots(node):
    """Each (collection, key) in a tree."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _slots(node[key])
