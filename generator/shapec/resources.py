"""Where the files that ship with shapec are: under `data/` in a wheel, at the top of a checkout."""

import os

PACKAGE = os.path.dirname(os.path.abspath(__file__))

_DATA = os.path.join(PACKAGE, "data")
_ROOT = _DATA if os.path.isdir(_DATA) else os.path.dirname(os.path.dirname(PACKAGE))

CMAKE = os.path.join(_ROOT, "cmake")
RUNTIME = os.path.join(_ROOT, "runtime")
SCHEMAS = os.path.join(_ROOT, "schema")
SCHEMA_FOLDERS = (SCHEMAS, os.path.join(SCHEMAS, "onnx"))  # where a bare name is sought
TEMPLATES = os.path.join(_ROOT, "templates")


def runtime_sources() -> list[str]:
    """The runtime's C, as paths from its folder, in the form that its `#include`s have."""
    return sorted(
        os.path.join(folder, name)[len(RUNTIME) + 1 :].replace(os.sep, "/")
        for folder, _, names in os.walk(RUNTIME)
        for name in names
        if name.endswith((".c", ".h")) and not name.startswith(".")
    )


def generator_files() -> list[str]:
    """Every file, schemas aside, that has a say in what shapec writes."""
    code = [
        os.path.join(folder, name)
        for top, suffix in ((PACKAGE, (".py", ".txt")), (TEMPLATES, (".j2",)))
        for folder, _, names in os.walk(top)
        for name in names
        if name.endswith(suffix)
    ]
    return sorted(code) + [os.path.join(RUNTIME, name) for name in runtime_sources()]
