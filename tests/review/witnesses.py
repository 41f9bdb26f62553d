"""Looks for what two versions of a schema really do otherwise: a text, or a call."""

import math
import re

from mutations import RENAMED, parsed

from shapec.evaluate.document import node_of
from shapec.evaluate.dump import dump_field, dump_type
from shapec.evaluate.failure import Failure
from shapec.evaluate.interpret import call
from shapec.evaluate.load import load_field, load_type
from shapec.evaluate.validation import validate_field
from shapec.faults import FaultError
from shapec.model.types import Compound, Field, Item
from strategies import Raw, flow, random_field_value, random_value

_WORDS = ["null", "NULL", "unknown", "0xAB", "0.100000001", "4000000000", "[]", "{}", '"aaaaaa"']


def compounds(schema):
    return [kind for kind in schema.types.values() if isinstance(kind, Compound)]


def keeps(old, new):
    """Whether the data `new` says all that `old` does, if in another spelling."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(keeps(part, new.get(key, new.get(key + RENAMED))) for key, part in old.items())
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(keeps, old, new))
    if isinstance(new, list):  # a value that is now broadcast
        return bool(new) and all(keeps(old, element) for element in new)
    if not isinstance(old, str) or not isinstance(new, str):
        return False
    return new in (old, old + RENAMED) or _is_same_number(old, new)


def _is_same_number(old, new):
    """An f64 may have more digits than the f32 or the integer that it was."""
    try:
        tolerance = 1e-7 if "." in old else 0
        return "." in new and math.isclose(float(old), float(new), rel_tol=tolerance)
    except ValueError:
        return False


def edges(*texts):
    """Each number that the schemas name, its neighbours, and words with a meaning of their own."""
    numbers = {int(word) for text in texts for word in re.findall(r"(?<![\w.])-?\d+\b(?!\.)", text)}
    near = sorted({number + step for number in numbers for step in (-1, 0, 1)})
    return [Raw(word) for word in (*near, *_WORDS)]


def _varied(rng, data, words):
    """`data` with one part left out, repeated, added or replaced."""
    if not isinstance(data, (dict, list)) or not data:
        return rng.choice(words)
    data = data.copy()
    key, roll = rng.choice(list(data) if isinstance(data, dict) else range(len(data))), rng.random()
    if roll < 0.15:
        del data[key]
    elif roll < 0.25 and isinstance(data, dict):
        other = rng.choice(["extra", "old", "older", key + RENAMED])
        data[other] = rng.choice([rng.choice(words), data[key]])
        data.pop(key if rng.random() < 0.5 else None, None)
    elif roll < 0.4 and isinstance(data, list):
        return rng.choice([[*data, data[key]], data[key]])
    else:
        data[key] = rng.choice(words) if roll < 0.5 else _varied(rng, data[key], words)
    return data


def _loaded(kind, text):
    """What a text means, as a list of its data, or None if it is refused."""
    try:
        return [parsed(dump_type(kind, load_type(kind, node_of(text))))]
    except (Failure, FaultError):
        return None


def _small(rng, text):
    """Most rules turn on small numbers, which a value of a wide type seldom has."""
    if rng.random() < 0.3:
        return text
    return re.sub(r"(?<=[ \[])-?\d{2,}(?=[,\]}])", lambda _: str(rng.randint(0, 6)), text)


def spoiled_text(rng, old, new, words, tries):
    """A text that loaded as `old`, and that `new` refuses or reads otherwise."""
    for _ in range(tries):
        whole = _small(rng, dump_type(old, random_value(rng, old)))
        for text in (whole, flow(_varied(rng, parsed(whole), words))):
            before = _loaded(old, text)
            if before and (new is None or not keeps(before, _loaded(new, text))):
                return text
    return None


def _inputs(function):
    owner = [Field.holding(Item(function.owner), "self", None)] if function.owner else []
    return [*owner, *function.params.values()]


def _outcome(function, texts):
    """None if a text has no meaning for it; else the result as data, or a status."""
    fields = _inputs(function)
    try:
        values = [
            text and load_field(field, node_of(text), checked=False)
            for field, text in zip(fields, texts, strict=True)
        ]
    except (Failure, ValueError):
        return None
    receiver = values.pop(0) if function.owner else None
    try:
        result = call(function, receiver, dict(zip(function.params, values, strict=True)))
    except Failure as failure:
        return failure.status
    return [parsed(dump_type(function.returns.type, result)) if function.returns else "holds"]


def _valid_text(rng, field):
    if field.optional and rng.random() < 0.3:
        return None
    for _ in range(5):
        text = _small(rng, dump_field(field, random_field_value(rng, field)))
        try:
            validate_field(field, load_field(field, node_of(text)))
        except Failure:
            continue
        return text
    raise LookupError


def spoiled_call(rng, old, new, tries):
    """Valid arguments for which a function no longer gives its result, or a relation its status."""
    for _ in range(tries):
        try:
            texts = [_valid_text(rng, field) for field in _inputs(old)]
        except LookupError:
            continue
        before, after = _outcome(old, texts), _outcome(new, texts)
        is_promised = isinstance(before, list) or old.returns is None
        if is_promised and after is not None and not keeps(before, after):
            return texts, before, after
    return None
