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
from shapec.read.sources import lines_of


def load_document(type: Type, source: Source) -> Value:
    """Raises FaultError, whose message ends in the status that `T_from_yaml` would give."""
    try:
        root = root_of(source)
        return load_type(type, root)
    except TextError as error:
        fault = error.faults[0]
        fault = fault._replace(message=f"{fault.message} [{error.status}]")
    except LoadError as error:
        fault = Fault(
            error.place, f"{error} [{error.status}]", _space_hint(error.place) or error.hint
        )
    except TooMuchWork as error:
        fault = Fault(root, str(error))
    raise FaultError(fault)


def _space_hint(place: Place) -> str:
    """YAML takes a no-break space for text, so the fault that follows says nothing of spaces."""
    lines = lines_of(place.source)[max(place.line - 2, 0) : place.line + 1]
    if any(re.search(r"(^[ -]*|:)\xa0", line) for line in lines):
        return "a no-break space (U+00A0) near here is not a space to YAML"
    return ""


def root_of(source: Source) -> Node:
    """The document's top node. A file that has none holds null."""
    root = compose(source)
    if root is None:
        root = Scalar(source, 1, 1)
        root.text, root.style, root.tag = "", "", None
    return root


def node_of(text: str) -> Node:
    """The top node of YAML that shapec itself wrote."""
    return root_of(Source("", text.encode()))
