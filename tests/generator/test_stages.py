"""Data flows one way: each stage imports only those before it."""

import ast
from graphlib import TopologicalSorter

from support import ROOT

PACKAGE = ROOT / "generator" / "shapec"

# Those on one line stand side by side, and do not import each other.
STAGES = [
    {"__init__", "__version__", "console", "exhaustive", "faults", "phrases", "resources"},
    {"suggest"},
    {"read"},
    {"model", "report"},
    {"evaluate"},
    {"check"},
    {"lower", "json_schema", "importers"},
    {"user_templates", "banner"},
    {"render", "diff"},
    {"write"},
    {"buildfiles", "runtime_files"},
    {"output_folder"},
    {"commands", "arguments"},
    {"cli"},
    {"__main__"},
]
RANK = {name: rank for rank, names in enumerate(STAGES) for name in names}


def stages_imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path}:{node.lineno}: a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        yield from (name.split(".")[1] for name in names if name.startswith("shapec."))


def imports():
    for path in PACKAGE.rglob("*.py"):
        module = path.relative_to(PACKAGE)
        stage = module.parts[0].removesuffix(".py")
        assert stage in RANK, f"give {stage} its place in STAGES"
        yield from ((str(module), stage, used) for used in stages_imported(path) if used != stage)


def test_each_stage_imports_only_those_before_it():
    assert [(module, used) for module, stage, used in imports() if RANK[used] >= RANK[stage]] == []


def modules_imported(path):
    """With those that only a function or a type checker imports."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from [node.module, *[f"{node.module}.{alias.name}" for alias in node.names]]
        elif isinstance(node, ast.Import):
            yield from [alias.name for alias in node.names]


def test_the_back_end_has_no_import_circle():
    graph = {}
    for path in [*(PACKAGE / "lower").rglob("*.py"), PACKAGE / "render.py"]:
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        graph[name.removesuffix(".__init__")] = set(modules_imported(path))
    order = list(TopologicalSorter(graph).static_order())  # raises CycleError, which names one
    assert order.index("shapec.lower.rules.tree") < order.index("shapec.render")


def test_a_module_with_a_record_postpones_its_annotations():
    """Python 3.14 could not import it otherwise."""
    for path in PACKAGE.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        assert "(Record):" not in text or "\nfrom __future__ import annotations\n" in text, path
