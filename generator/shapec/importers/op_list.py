"""Reads a TensorFlow OpList from protobuf's text format, and places its faults."""

import re
from collections.abc import Iterable, Iterator

from google.protobuf import text_format
from tensorboard.compat.proto.op_def_pb2 import OpDef, OpList

from shapec.faults import Fault, FaultError, InputError, Place, Source
from shapec.read import read_source
from shapec.read.scalars import quote
from shapec.read.sources import lines_of, place_after
from shapec.suggest import did_you_mean

KINDS = ("int", "float", "bool", "string", "type", "shape", "tensor", "func")
_TYPES = (*KINDS, *(f"list({kind})" for kind in KINDS))

# An operator's index, and that of an attribute within it if there is one.
Position = tuple[int, ...]


def read_op_list(path: str) -> list[OpDef]:
    """Each OpDef and attribute that this gives has a name of its own, and a known type."""
    source = read_source(path)
    try:
        source.data.decode()
    except UnicodeDecodeError as error:
        place = place_after(source, source.data[: error.start].decode("utf-8-sig"))
        hint = "it must be an OpList in protobuf's text format, saved as UTF-8"
        raise FaultError(Fault(place, "the file is not UTF-8 text", hint)) from None
    try:
        message = text_format.ParseLines(lines_of(source), OpList())
    except RecursionError:
        raise InputError(f"cannot read {path}: its messages nest too deeply") from None
    except text_format.ParseError as error:
        raise FaultError(_syntax_fault(source, error)) from None
    if not message.op:
        hint = 'each is written as: op { name: "..." }'
        raise FaultError(Fault(Place(source, 1, 1), "the file has no operators", hint))
    if problems := list(_problems(message.op)):
        places = dict(_places(source))
        raise FaultError(*(Fault(places[at], text, hint) for at, text, hint in problems))
    return list(message.op)


def _syntax_fault(source: Source, error: text_format.ParseError) -> Fault:
    line, column = error.GetLine() or 1, error.GetColumn() or 1
    text = lines_of(source)[line - 1]
    # The library repeats the place and the line, and names its own copy of the messages.
    cause = re.sub(r"^\d+(:\d+)? : ", "", str(error)).removeprefix(f"'{text}': ")
    cause = cause.replace('"tensorboard.', '"').rstrip(".")
    hint = ""
    if found := re.fullmatch(r'Message type "OpList" has no field named "(node|library)"', cause):
        hint = f'"{found[1]}" belongs to a graph, and what is needed is a list of operators'
    return Fault(Place(source, line, column), cause[0].lower() + cause[1:], hint)


def _problems(ops: Iterable[OpDef]) -> Iterator[tuple[Position, str, str]]:
    op_names: set[str] = set()
    for op_index, op in enumerate(ops):
        if problem := _name_problem("operator", op.name, op_names):
            yield (op_index,), problem, ""
        attr_names: set[str] = set()
        for index, attr in enumerate(op.attr):
            if problem := _name_problem("attribute", attr.name, attr_names):
                yield (op_index, index), problem, ""
            elif attr.type not in _TYPES:
                has = f"the unknown type {quote(attr.type)}" if attr.type else "no type"
                hint = did_you_mean(attr.type, _TYPES)
                hint = hint or f"the types are {', '.join(KINDS)}, and list(...) of each"
                yield (op_index, index), f"the attribute {quote(attr.name)} has {has}", hint


def _name_problem(noun: str, name: str, seen: set[str]) -> str:
    if not name:
        return f"this {noun} has no name"
    if name in seen:
        return f"the {noun} {quote(name)} is defined twice"
    seen.add(name)
    return ""


def _places(source: Source) -> Iterator[tuple[Position, Place]]:
    """Where each operator and attribute opens: a parsed message has forgotten its lines."""
    tokenizer = text_format.Tokenizer(lines_of(source))
    depth, op, attr, field = 0, -1, -1, ""
    while not tokenizer.AtEnd():
        token = tokenizer.token
        if token in ("{", "<"):
            if depth == 0:
                op, attr = op + 1, -1
                yield (op,), _place(source, tokenizer)
            elif depth == 1 and field == "attr":
                attr += 1
                yield (op, attr), _place(source, tokenizer)
            depth += 1
        elif token in ("}", ">"):
            depth -= 1
        elif depth == 1 and token.isidentifier():
            field = token
        tokenizer.NextToken()


def _place(source: Source, tokenizer: text_format.Tokenizer) -> Place:
    here = tokenizer.ParseError("")
    return Place(source, here.GetLine(), here.GetColumn())
