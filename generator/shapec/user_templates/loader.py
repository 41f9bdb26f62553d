"""Finds and runs users' templates, and turns a slip in one into a fault at its line."""

from __future__ import annotations

import os
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

import jinja2

from shapec import resources
from shapec.faults import Fault, FaultError, InputError, Place, Source
from shapec.model.types import Alias, Enum, Schema, Struct, Union
from shapec.read.sources import decode, lines_of, read_source
from shapec.suggest import did_you_mean
from shapec.user_templates.filters import FILTERS
from shapec.user_templates.public_view import View, schema_view, type_view

# With spaces after it, which no one sees, a tag would leave a line in the output.
_LONE_TAG = re.compile(r"(?m)^([ \t]*\{%(?:(?!%\}).)*%\})[ \t]+(?=\r?$)")


class UserTemplates(jinja2.BaseLoader):
    """The templates in `folders`, and those that are emitted."""

    def __init__(self, folders: Sequence[str]) -> None:
        for folder in folders:
            if not os.path.isdir(folder):
                raise InputError(f"cannot read templates from {folder}: there is no such folder")
        self._folders = folders
        self._read: dict[str, Source] = {}
        self._searched: set[str] = set()
        self._environment = _Environment(
            loader=jinja2.ChoiceLoader([self, jinja2.FileSystemLoader(resources.TEMPLATES)]),
            undefined=_Undefined,
            finalize=_writable,
            extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._environment.filters.update(FILTERS)
        self._environment.globals["fail"] = _fail

    def inputs(self) -> list[str]:
        """The files that were read, and the folders where a new file would change the output."""
        return sorted({*self._read, *self._searched})

    def hook(self, name: str, type: Struct | Union | Enum | Alias) -> str:
        """What `hooks/NAME.j2` gives for a type."""
        template = self._environment.get_template(f"hooks/{name}.j2")
        return template.render(type=type_view(type), schema=schema_view(type.schema))

    def emitter(self, name: str) -> Callable[[Schema], str]:
        """`name` is sought in the folders, and else is a path. It may include its neighbours."""
        path = self._find(name) or name
        neighbours = jinja2.FunctionLoader(
            lambda other: self._source(os.path.join(os.path.dirname(path), other))
        )
        environment = self._environment.overlay(loader=jinja2.ChoiceLoader([self, neighbours]))
        code = environment.compile(self._text(path), path, path)
        template = jinja2.Template.from_code(environment, code, environment.globals)
        return lambda schema: template.render(schema=schema_view(schema))

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:  # noqa: ARG002
        if not (source := self._source(self._find(template) or "")):
            raise jinja2.TemplateNotFound(template)
        return source

    def _source(self, path: str) -> tuple[str, str, None] | None:
        return (self._text(path), path, None) if os.path.isfile(path) else None

    def _find(self, name: str) -> str | None:
        for folder in self._folders:
            path = os.path.join(folder, name)
            if os.path.isfile(path):
                return path
            while not os.path.isdir(path):
                path = os.path.dirname(path)
            self._searched.add(os.path.normpath(path))
        return None

    def _text(self, path: str) -> str:
        self._read[path] = read_source(path)
        return _LONE_TAG.sub(r"\1", decode(self._read[path]))

    @contextmanager
    def faults(self) -> Iterator[None]:
        """An error that passes through a user's template is that template's fault."""
        try:
            yield
        except (FaultError, InputError, MemoryError):
            raise
        except Exception as error:
            lines = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__)]
            if isinstance(error, jinja2.TemplateSyntaxError):
                lines.append((error.filename or "", error.lineno))
            for path, line in reversed(lines):
                if path in self._read:
                    raise FaultError(Fault(_line(self._read[path], line), _cause(error))) from None
            raise


def _fail(message: object) -> NoReturn:
    raise jinja2.TemplateRuntimeError(str(message))


class _Undefined(jinja2.StrictUndefined):
    def __repr__(self) -> str:
        return str(self)  # fails, where a list would print "Undefined"


class _Environment(jinja2.Environment):
    def getitem(self, obj: Any, argument: Any) -> Any:  # noqa: ANN401
        if isinstance(obj, View):  # as `map` and `selectattr` ask
            return self.getattr(obj, str(argument))
        return super().getitem(obj, argument)

    def getattr(self, obj: Any, attribute: str) -> Any:  # noqa: ANN401
        if not isinstance(obj, View):
            return super().getattr(obj, attribute)
        if not attribute.startswith("_") and hasattr(obj, attribute):
            return getattr(obj, attribute)
        known = [name for name in dir(obj) if not name.startswith("_") and name != "noun"]
        hint = did_you_mean(attribute, known) or f"it has {', '.join(known)}"
        return self.undefined(f'{obj.noun} has no "{attribute}"; {hint}')


def _writable(value: object) -> object:
    """Fails, while the template's line is known, for text that no file can hold."""
    str(value).encode(errors="surrogateescape")
    return value


def _line(source: Source, number: int) -> Place:
    text = "".join(lines_of(source)[number - 1 : number])
    return Place(source, number, len(text) - len(text.lstrip()) + 1, len(text.strip()))


def _cause(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateNotFound):
        return f'there is no template "{error.name}"'
    if isinstance(error, RecursionError):
        return "the template calls or includes itself without end"
    if isinstance(error, jinja2.TemplateError):
        return error.message or type(error).__name__
    return f"{type(error).__name__}: {error}"
