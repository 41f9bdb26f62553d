"""The view of a whole schema, from which its header, inline file and source are rendered."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import starmap

from shapec.lower import comments, expectations, names
from shapec.lower.api import Accessors
from shapec.lower.c_fields import CMember
from shapec.lower.c_types import CCompound, CConstant, CEntry, CEnum, CUnion, c_type
from shapec.lower.cfunction import CFunction
from shapec.lower.function_text import Code
from shapec.lower.outline import Section, outline
from shapec.model.types import Compound, COptions, Schema, Storage, Union

# Enough that starting the templates costs little, and so few that their views take little memory.
_SECTIONS_IN_A_BATCH = 32


class CSection:
    """`plan` says what stands before and after its type."""

    def __init__(self, plan: Section, options: COptions) -> None:
        self.plan = plan
        self.type = plan.type and c_type(plan.type)
        self.kind = self.type.kind if self.type else ""
        self.data = self.type.initial.data if isinstance(self.type, CCompound) else []
        self.constants = [*map(CConstant, plan.constants)]
        self.early_lists = [(names.stem(type), names.type_name(type)) for type in plan.early_lists]
        self.entries = [*starmap(CEntry, plan.entries)]
        self.late_entries = [*starmap(CEntry, plan.late_entries)]
        self.code = Code(options)  # to which the templates add the type's own functions
        for function in plan.functions:
            function.add_to(self.code)
        self.header = self.inline = self.source = ""  # see `Batch.finish`


class Batch:
    """Sections that are rendered together.

    The lists are what functions.j2 loops over, each after the `code` that takes its functions.
    """

    def __init__(self, sections: list[CSection]) -> None:
        self.sections = sections
        types = [(section.code, section.type) for section in sections]
        self.enums = [(code, x) for code, x in types if isinstance(x, CEnum)]
        self.enums += [(code, x.enum) for code, x in types if isinstance(x, CUnion)]
        self.compounds = [(code, x.c_type, x) for code, x in types if isinstance(x, CCompound)]
        self.may_be_absent: list[tuple[Code, str, CMember, Accessors]] = []
        # Neighbouring fields that have one storage:
        self.runs: list[tuple[Code, str, Storage, list[tuple[CMember, Accessors]]]] = []
        for code, name, type in self.compounds:
            storage = None
            for field, accessors in zip(type.fields, type.accessors, strict=True):
                if field.present:
                    self.may_be_absent.append((code, name, field, accessors))
                if field.storage != storage:
                    storage = field.storage
                    self.runs.append((code, name, storage, []))
                self.runs[-1][3].append((field, accessors))

    def finish(self) -> None:
        """Sorts each section's `code` into the text of each file."""
        for section in self.sections:
            section.header, section.inline, section.source = section.code.files()


class CFile:
    def __init__(self, schema: Schema) -> None:
        """Raises FaultError."""
        plan = outline(schema)
        self._options = schema.c
        self.sections = plan.sections
        self.stem = schema.stem
        self.guard = plan.guard
        self.is_inline = schema.c.inline
        self.shadows = names.may_be_shadowed(schema)
        self.extern = f"extern {schema.c.export}".rstrip()  # starts the declaration of data
        self.doc = comments.file_doc(schema)
        self.includes = [f'"{name}"' for name in sorted(map(names.header, set(schema.imports)))]
        self.includes += schema.c.include
        self.early_data = plan.early_data
        self.early_inline = self._prototypes(plan.early_inline)
        self.early_static = self._prototypes(plan.early_static)
        self.expectations = [*filter(None, (expectations.of_type(s.type) for s in plan.sections))]
        # The sections' text in each file, a batch at a time:
        self.header: list[str] = []
        self.inline: list[str] = []
        self.source: list[str] = []

        # What the header holds, so that it states only the conventions that bear on it. Those of
        # views and maps go with any union, so that a new variant changes only its own type.
        compounds = [type for type in schema.types.values() if isinstance(type, Compound)]
        self.has_compounds = bool(compounds)
        self.has_unions = any(isinstance(type, Union) for type in compounds)
        self.has_views = self.has_unions or any(type.has_view for type in compounds)
        self.has_maps = self.has_unions or any(s.entries or s.late_entries for s in plan.sections)
        self.has_trusted = bool(schema.functions) or any(type.functions for type in compounds)
        self.has_accessors = any("accessors" not in omit for omit in schema.omissions())

    def _prototypes(self, functions: list[CFunction]) -> list[str]:
        code = Code(self._options)
        for function in functions:
            function.add_to(code)
        return [prototype for _, prototype, *_ in code.functions]

    def batches(self) -> Iterator[Batch]:
        for start in range(0, len(self.sections), _SECTIONS_IN_A_BATCH):
            plans = self.sections[start : start + _SECTIONS_IN_A_BATCH]
            yield Batch([CSection(plan, self._options) for plan in plans])
