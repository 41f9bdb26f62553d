"""The view of a whole schema, from which its header, inline file and source are rendered."""

from __future__ import annotations

from shapec.lower import comments, names
from shapec.lower.api import Accessors
from shapec.lower.c_fields import CMember
from shapec.lower.c_types import CCompound, CConstant, CEntry, CEnum, CUnion, c_type
from shapec.lower.cfunction import CFunction
from shapec.lower.function_text import Code
from shapec.lower.outline import Section, outline
from shapec.model.types import Compound, COptions, Schema, Storage, Union


def _extern(options: COptions) -> str:
    """Starts the declaration of data."""
    return f"extern {options.export}".rstrip()


def _prototypes(functions: list[CFunction], options: COptions) -> list[str]:
    code = Code(options)
    for function in functions:
        function.add_to(code)
    return [prototype for _, prototype, *_ in code.functions]


class CSection:
    """See `outline.Section`."""

    def __init__(self, section: Section, options: COptions) -> None:
        self.title = section.title
        self.extern = _extern(options)
        self.model = section.type
        self.type = section.type and c_type(section.type)
        self.hidden_name = names.hidden_name(section.type) if section.type else ""
        self.kind = self.type.kind if self.type else ""
        self.data = self.type.initial.data if isinstance(self.type, CCompound) else []
        self.expectations = (
            self.type.expectations if isinstance(self.type, (CCompound, CEnum)) else []
        )
        self.constants = [CConstant(constant) for constant in section.constants]
        self.forward = section.forward
        self.is_declared = section.is_declared
        self.early_lists = [
            (names.stem(type), names.type_name(type)) for type in section.early_lists
        ]
        self.entries = [CEntry(*entry) for entry in section.entries]
        self.late_entries = [CEntry(*entry) for entry in section.late_entries]
        self.late_forward = section.late_forward
        self.has_list = section.has_list
        self.code = Code(options)  # to which the templates add the type's own functions
        for function in section.functions:
            function.add_to(self.code)
        self.header = self.inline = self.source = ""


class CFile:
    def __init__(self, schema: Schema) -> None:
        """Raises FaultError."""
        plan = outline(schema)
        self.stem = schema.stem
        self.guard = plan.guard
        self.is_inline = schema.c.inline
        self.shadows = names.may_be_shadowed(schema)
        self.extern = _extern(schema.c)
        self.doc = comments.file_doc(schema)
        self.includes = [f'"{name}"' for name in sorted(map(names.header, set(schema.imports)))]
        self.includes += schema.c.include
        self.sections = [CSection(section, schema.c) for section in plan.sections]
        self.early_data = plan.early_data
        self.early_inline = _prototypes(plan.early_inline, schema.c)
        self.early_static = _prototypes(plan.early_static, schema.c)

        # What functions.j2 loops over, each after the `code` that takes its functions.
        types = [(section.code, section.type) for section in self.sections]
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

        # What the header holds, so that it states only the conventions that bear on it. Those of
        # views and maps go with any union, so that a new variant changes only its own type.
        compounds = [type for type in schema.types.values() if isinstance(type, Compound)]
        self.has_compounds = bool(compounds)
        self.has_unions = any(isinstance(type, Union) for type in compounds)
        self.has_views = self.has_unions or any(type.has_view for type in compounds)
        self.has_maps = self.has_unions or any(run[2] == "map" for run in self.runs)
        self.has_trusted = bool(schema.functions) or any(type.functions for type in compounds)
        self.has_accessors = any("accessors" not in omit for omit in schema.omissions())

    def finish(self) -> None:
        """Sorts each section's `code` into the text of each file."""
        for section in self.sections:
            section.header, section.inline, section.source = section.code.files()
            section.code.functions.clear()
