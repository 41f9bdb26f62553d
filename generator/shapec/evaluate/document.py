"""A whole file as one value."""

from __future__ import annotations

import re

from shapec.evaluate.failure import TooMuchWork
from shapec.evaluate.load import LoadError, load_type
from shapec.faults import Fault, FaultError, Place, Source
from shapec.model.types import Type
from shapec.model.values import Value
from shapec.read import compose
from shapec.read.events import TextError
from shapec.read.nodes import Node, Scalar
from shapec.read.scalars import is_null
from shapec.read.sources import lines_of

_COMMENT = "a comment starts with # in YAML"
# YAML takes each of these for text, so the fault that follows says nothing of it.
_SLIPS = (
    (r"(^[ -]*|:)\xa0", "a no-break space (U+00A0) near here is not a space to YAML"),
    (r"^```", "a Markdown fence is no part of YAML"),
    (r"^[ -]*/[/*]", _COMMENT),
)
_IS_JSON = "this is JSON: name the file *.json or give --from json, and in C call T_from_json"


def load_document(type: Type, source: Source, *, as_json: bool = False) -> Value:
    """Raises FaultError, whose message ends in the status that C's reader would give."""
    from shapec.read.json_text import compose_json, is_json  # whose patterns take time to compile

    try:
        root = compose_json(source) if as_json else root_of(source)
        return load_type(type, root)
    except TextError as error:
        fault = error.faults[0]
        fault = fault._replace(message=f"{fault.message} [{error.status}]")
        if error.status == "SYNTAX" and not as_json and is_json(source):
            fault = fault._replace(hint=_IS_JSON)
    except LoadError as error:
        hint = error.hint if as_json else _slip_near(error.place) or error.hint
        if error.status == "WRONG_KIND" and not as_json and error.place is root and is_null(root):
            hint = "the file is empty, or all comments" if compose(source) is None else hint
        fault = Fault(error.place, f"{error} [{error.status}]", hint)
    except TooMuchWork as error:
        fault = Fault(root, str(error))
    raise FaultError(fault)


def _slip_near(place: Place) -> str:
    line = "".join(lines_of(place.source)[place.line - 1 : place.line])
    if re.match(r"[^\"'#,]*[ \t]/[/*]", line[place.column - 1 :]):
        return _COMMENT
    lines = lines_of(place.source)[max(place.line - 2, 0) : place.line + 1]
    return next((hint for line in lines for slip, hint in _SLIPS if re.search(slip, line)), "")


def root_of(source: Source) -> Node:
    """The document's top node. A file that has none holds null."""
    return compose(source) or Scalar.at(Place(source, 1, 1), "")


def node_of(text: str) -> Node:
    """The top node of YAML that shapec itself wrote."""
    return root_of(Source("", text.encode()))
