"""Drafts extern types from the declarations of C headers."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence

from clang.cindex import AvailabilityKind, Cursor, Type

from shapec.check.containment import MAX_INLINE_BYTES
from shapec.faults import InputError
from shapec.importers import c_parser
from shapec.importers.c_comments import doc_of, split_members
from shapec.importers.draft import Definition, Draft, Part
from shapec.model.types import I32, SOFT_BUILTINS
from shapec.read.scalars import Hex, quote
from shapec.suggest import did_you_mean

_TAGS = {"STRUCT_DECL": "struct", "UNION_DECL": "union", "ENUM_DECL": "enum"}
_SIGNED = {"CHAR_S", "SCHAR", "SHORT", "INT", "LONG", "LONGLONG"}
_UNSIGNED = {"CHAR_U", "UCHAR", "USHORT", "UINT", "ULONG", "ULONGLONG"}
_CHARS = {"CHAR_S", "CHAR_U"}
_SCALARS = {"BOOL": "bool", "FLOAT": "f32", "DOUBLE": "f64"}
_ODD_NAME = "its name is not all ASCII letters, digits and _"
_LENGTH = "(n|len|length|size|count|bytes)"


class _LeftOutError(Exception):
    """A member has no counterpart in a schema. The text says what it is."""


def read(
    headers: Sequence[str], wanted: Sequence[str], folders: Sequence[str], macros: Sequence[str]
) -> Draft:
    """The types that are `wanted`, or else all that the headers define; and what those hold."""
    parsed = c_parser.parse(headers, folders, macros)
    index = _Index(parsed.root)
    where = " and ".join(headers)
    roots = [index.find(name, where) for name in wanted] or index.defined_in(parsed.paths)
    if not roots:
        raise InputError(f"{where} defines no struct or enum; name those it includes with --types")

    heading = "Add the bounds, defaults and rules that a header cannot state."
    if macros:
        heading += f" Compile its C with {shlex.join(f'-D{macro}' for macro in macros)}."
    draft = Draft(f"Types of {', '.join(name.strip('<>') for name in parsed.includes)}.", heading)
    draft.includes = parsed.includes
    draft.outside_names = index.identifiers
    draft.reserve(SOFT_BUILTINS)
    drafter = _Drafter(index, draft, roots)
    for root in roots:
        drafter.define(root)
    return draft


def _kind(item: Cursor | Type) -> str:
    try:
        return str(item.kind.name)
    except ValueError:  # the bindings lack some of the library's kinds
        return ""


def _declaration(type: Type) -> Cursor:
    return type.get_canonical().get_declaration()


def _key(type: Type) -> str:
    """What is the same for each declaration of a type."""
    declaration = _declaration(type)
    return f"{declaration.canonical.hash} {declaration.get_usr()}"


class _Index:
    """The names that the headers declare."""

    def __init__(self, root: Cursor) -> None:
        self.identifiers: set[str] = set()
        self.macros: set[str] = set()  # that stand for something other than themselves
        self.types: dict[str, Cursor] = {}  # by spelling: a typedef's name, or `struct NAME`
        self._spellings: dict[str, list[str]] = {}  # by the key of a struct, union or enum
        self._scan(root)

    def _scan(self, parent: Cursor) -> None:
        for cursor in parent.get_children():
            kind = _kind(cursor)
            if kind in _TAGS:
                if re.fullmatch(r"\w+ \w+", cursor.type.spelling):
                    self._add(cursor.type.spelling, cursor.get_definition() or cursor)
                self._scan(cursor)  # C gives file scope to what a struct defines within it
            elif kind == "TYPEDEF_DECL":
                self._add(cursor.spelling, cursor)
            elif kind == "MACRO_DEFINITION" and _is_renaming(cursor):
                self.macros.add(cursor.spelling)
            if kind.endswith(("_DECL", "_DEFINITION")) and kind != "FIELD_DECL":
                self.identifiers.add(cursor.spelling)

    def _add(self, spelling: str, cursor: Cursor) -> None:
        self.types[spelling] = cursor
        type = cursor.type.get_canonical()
        is_plain = not type.is_const_qualified() and not type.is_volatile_qualified()
        is_usable = is_plain and _is_current(cursor) and _is_portable(_name(spelling))
        if _kind(type) in ("RECORD", "ENUM") and is_usable:
            self._spellings.setdefault(_key(type), []).append(spelling)

    def spelling(self, type: Type) -> str | None:
        """What callers write for a type: a typedef before a tag, and `_x` last of all."""
        spellings = self._spellings.get(_key(type), [])
        return min(spellings, key=lambda s: (_name(s)[0] == "_", " " in s), default=None)

    def find(self, name: str, where: str) -> str:
        options = [" ".join(name.split()), *(f"{tag} {name}" for tag in _TAGS.values())]
        known = [spelling for spelling in options if spelling in self.types]
        if not known:
            hint = did_you_mean(_name(name), sorted(set(map(_name, self.types))))
            raise InputError(f"{where} declares no type {quote(name)}" + f" ({hint})" * bool(hint))
        for spelling in known:
            type = self.types[spelling].type.get_canonical()
            if _kind(type) in ("RECORD", "ENUM"):
                if not _declaration(type).is_definition():
                    raise InputError(f"{where} declares {spelling}, but not its members")
                is_usable = spelling in self._spellings.get(_key(type), ())
                return spelling if is_usable else self.spelling(type) or spelling
        raise InputError(f"{known[0]} is {type.spelling}, which is no struct, union or enum")

    def defined_in(self, paths: Sequence[str]) -> list[str]:
        """Each struct and enum."""
        found = []
        for first, *_ in self._spellings.values():
            type = self.types[first].type
            declaration = _declaration(type)
            file = declaration.location.file
            is_own = file and os.path.realpath(file.name) in paths
            if is_own and type.get_size() > 0 and _kind(declaration) != "UNION_DECL":
                found.append(self.spelling(type) or first)
        return found


def _name(spelling: str) -> str:
    return spelling.rpartition(" ")[2]


def _has_name(member: Cursor) -> bool:
    """Some versions of libclang describe an anonymous member in place of its name."""
    return bool(member.spelling) and "(" not in member.spelling


def _is_portable(name: str) -> bool:
    """Compilers also take `$` and letters that are not ASCII."""
    return name.isascii() and name.isidentifier()


def _is_current(cursor: Cursor) -> bool:
    return bool(cursor.availability == AvailabilityKind.AVAILABLE)


def _is_renaming(macro: Cursor) -> bool:
    """Whether a macro would replace a member's name. `#define A A` would not, nor `#define A()`."""
    if macro.location.file is None:
        return False
    name, *body = macro.get_tokens()
    try:
        is_call = body and body[0].extent.start == name.extent.end and body[0].spelling == "("
        return not is_call and [token.spelling for token in body] != [name.spelling]
    except UnicodeDecodeError:
        return True


class _Drafter:
    def __init__(self, index: _Index, draft: Draft, roots: Sequence[str]) -> None:
        self._index = index
        self._draft = draft
        self._named: dict[str, Definition] = {}  # by spelling
        # A type that was asked for keeps the first spelling that it was asked for by.
        self._by_key = {_key(index.types[root].type): root for root in reversed(roots)}

    def define(self, spelling: str) -> Definition:
        """Adds a type, after those that it holds."""
        if spelling in self._named:
            return self._named[spelling]
        named = self._index.types[spelling]
        declaration = _declaration(named.type)
        is_enum = _kind(declaration) == "ENUM_DECL"
        name = self._draft.free_name(_name(spelling))
        definition = self._named[spelling] = Definition(name, "values" if is_enum else "fields", [])
        definition.keys["extern"] = spelling
        if is_enum:
            self._add_enumerators(definition, declaration)
        elif _kind(declaration) == "UNION_DECL":
            reason = "the members of a union overlap, so list only the one that is in use"
            definition.parts = [_left_out(each, reason) for each in declaration.type.get_fields()]
        else:
            definition.parts = list(self._members(declaration, [MAX_INLINE_BYTES]))
        comment = c_parser.comment(declaration) or c_parser.comment(named)
        definition.doc, docs = split_members(comment, {part.name for part in definition.parts})
        for part in definition.parts:
            part.doc = part.doc or docs.get(part.name, "")
        self._draft.definitions.append(definition)
        return definition

    def _add_enumerators(self, definition: Definition, enum: Cursor) -> None:
        names: dict[int, str] = {}
        for member in enum.get_children():
            if _kind(member) != "ENUM_CONSTANT_DECL":
                continue
            part = Part(member.spelling)
            value = member.enum_value
            if value in names:
                part.leave_out(f"{part.name} is left out: it is another name for {names[value]}.")
            elif not _is_portable(part.name):
                part.leave_out(f"{part.name} = {value} is left out: {_ODD_NAME}.")
            elif not _is_current(member):
                part.leave_out(f"{part.name} = {value} is left out: it is deprecated.")
            else:
                names[value] = part.name
                part.keys["value"] = Hex.of(1, hex(value)) if _is_hex(member) else value
                part.doc = doc_of(c_parser.comment(member))
            definition.parts.append(part)
        if not all(I32.low <= value <= I32.high for value in names):
            definition.keys["base"] = _integer(enum.enum_type)

    def _members(self, record: Cursor, room: list[int]) -> Iterator[Part]:
        """`room` holds the bytes that are left of the most that a type may have."""
        members = list(record.type.get_fields())
        for place, member in enumerate(members):
            if _has_name(member):
                yield self._member(member, members[max(place - 1, 0) : place + 2], room)
            elif _kind(inner := _declaration(member.type)) == "STRUCT_DECL":
                yield from self._members(inner, room)
            elif _kind(inner) == "UNION_DECL":
                part = Part("")
                part.leave_out(
                    f"An anonymous union is left out: {', '.join(_member_names(inner))}. "
                    "List by name the member that is in use."
                )
                yield part

    def _member(self, member: Cursor, neighbours: list[Cursor], room: list[int]) -> Part:
        part = Part(member.spelling)
        try:
            if member.is_bitfield():
                raise _LeftOutError("it is a bit-field")
            if not _is_current(member):
                raise _LeftOutError("it is deprecated")
            if not _is_portable(member.spelling):
                raise _LeftOutError(_ODD_NAME)
            if member.spelling in self._index.macros:
                raise _LeftOutError("a macro has its name")
            if member.type.get_size() + 8 > room[0]:  # with any padding
                raise _LeftOutError(f"a type may hold no more than {MAX_INLINE_BYTES} bytes")
            self._describe(part, member.type, _has_length(member, neighbours))
        except _LeftOutError as reason:
            return _left_out(member, str(reason))
        room[0] -= member.type.get_size()
        part.doc = doc_of(c_parser.comment(member))
        return part

    def _describe(self, part: Part, type: Type, has_length: bool) -> None:
        canonical = type.get_canonical()
        kind = _kind(canonical)
        if canonical.is_const_qualified():
            raise _LeftOutError("it is const")
        if canonical.is_volatile_qualified():
            raise _LeftOutError("it is volatile")
        if kind == "INCOMPLETEARRAY" or (kind == "CONSTANTARRAY" and not canonical.element_count):
            raise _LeftOutError("it is a flexible array")
        if kind == "CONSTANTARRAY":
            element = type.element_type if _kind(type) == kind else canonical.element_type
            if _kind(element.get_canonical()) in _CHARS and canonical.element_count > 1:
                part.type, part.keys["max_size"] = "cstring", canonical.element_count - 1
            elif _is_typed_pointer(element.get_canonical()):
                raise _LeftOutError("it is an array of pointers, with no known counts")
            else:
                part.type, part.is_list = self._element(element), True
                part.keys["size"] = canonical.element_count
        elif kind == "POINTER" and _is_text(canonical.get_pointee()) and not has_length:
            part.type, part.keys["optional"] = "cstring", True
        else:
            part.type = self._element(type)

    def _element(self, type: Type) -> str | Definition:
        canonical = type.get_canonical()
        kind = _kind(canonical)
        if kind in _SCALARS:
            return _SCALARS[kind]
        if kind in _SIGNED | _UNSIGNED:
            return _integer(type)
        if kind == "POINTER":
            return _pointer(canonical.get_pointee())
        if kind == "CONSTANTARRAY":
            raise _LeftOutError("it is an array of arrays")
        if kind not in ("RECORD", "ENUM"):
            raise _LeftOutError("a schema has no such type")
        declaration = _declaration(type)
        if _kind(declaration) == "UNION_DECL":
            inside = ", ".join(_member_names(declaration))
            raise _LeftOutError(
                f"it is a union ({inside}), and nothing says which member is in use"
            )
        if type.get_size() == 0:
            raise _LeftOutError("its struct is empty")
        spelling = self._by_key.get(_key(type)) or self._index.spelling(type)
        if spelling:
            return self.define(spelling)
        if kind == "ENUM":
            return _integer(declaration.enum_type)
        raise _LeftOutError("its struct has no name that `extern` could give")


def _integer(type: Type) -> str:
    named = type
    while _kind(declaration := named.get_declaration()) == "TYPEDEF_DECL":
        if declaration.spelling == "size_t":
            return "usize"
        named = declaration.underlying_typedef_type
    return f"{'i' if _kind(type.get_canonical()) in _SIGNED else 'u'}{8 * type.get_size()}"


def _pointer(target: Type) -> str:
    """Only a pointer that cannot be followed is known to be a mere address."""
    kind = _kind(target)
    if kind.startswith("FUNCTION"):
        raise _LeftOutError("it is a function pointer")
    if target.is_volatile_qualified():
        raise _LeftOutError("it points to volatile data")
    if kind == "VOID" or (kind == "RECORD" and not _declaration(target).is_definition()):
        return "pointer"
    uses = ["`pointer` for its address alone"]
    if kind in _CHARS:
        uses.insert(0, "`cstring` if it ends in NUL")
    if kind == "RECORD":
        uses.insert(0, "`{type: T, view: true}` for one")
    element = _integer(target) if kind in _SIGNED | _UNSIGNED else _SCALARS.get(kind, "T")
    uses.insert(0, f"`{{type: list({element}), size: COUNT, view: true}}`")
    raise _LeftOutError(f"it is a pointer with no known count. Write {', or '.join(uses)}")


def _is_typed_pointer(type: Type) -> bool:
    target = type.get_pointee()
    is_function = _kind(target).startswith("FUNCTION")
    return _kind(type) == "POINTER" and not is_function and target.get_size() > 0


def _is_text(target: Type) -> bool:
    return (
        _kind(target) in _CHARS
        and target.is_const_qualified()
        and not target.is_volatile_qualified()
    )


def _has_length(member: Cursor, neighbours: list[Cursor]) -> bool:
    """Whether the integer beside a pointer seems to be its length, so that no NUL need end it."""
    own = re.escape(member.spelling)
    is_raw = re.fullmatch(r"(?i)p|ptr|s|str|data|buf|buffer|bytes|chars|text", member.spelling)
    pattern = rf"{_LENGTH}_?{own}|({own}_?){'?' if is_raw else ''}{_LENGTH}"
    return any(
        _kind(other.type.get_canonical()) in _SIGNED | _UNSIGNED
        and re.fullmatch(pattern, other.spelling, re.IGNORECASE)
        for other in neighbours
    )


def _is_hex(enumerator: Cursor) -> bool:
    words = (token.spelling.lower() for token in enumerator.get_tokens())
    return enumerator.enum_value >= 0 and any(word.startswith("0x") for word in words)


def _member_names(record: Cursor) -> Iterator[str]:
    for member in record.type.get_fields():
        if _has_name(member):
            yield member.spelling
        elif _kind(member.type.get_canonical()) == "RECORD":
            yield from _member_names(_declaration(member.type))


def _left_out(member: Cursor, reason: str) -> Part:
    name = member.spelling if _has_name(member) else "An anonymous member"
    part = Part(member.spelling)
    # The spelling of a type with no name holds the path of its header.
    type = "" if re.search("unnamed|anonymous", member.type.spelling) else member.type.spelling
    part.leave_out(f"{name}{f' ({type})' * bool(type)} is left out: {reason}.")
    return part
