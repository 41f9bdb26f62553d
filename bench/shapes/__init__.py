"""Padded shapes, checked offsets, and what accessors compile to."""

import re
from collections.abc import Iterator

from bench.harness import BenchError, Comparison, Result, Session

TITLE = "Shapes, offsets and accessors"
TARGETS = {
    "classes on std::vector": 3,
    "the unchecked formula": 1 / 1.5,
    "the same checks by hand": 0.8,
}


def run(session: Session) -> Iterator[Result]:
    schemas = (
        "loco_padding.yaml",
        "loco_ops.yaml",
        "loco_attr.yaml",
        session.sources / "strided.yaml",
    )
    generated = session.generate(*schemas)
    own = [session.sources / name for name in ("main.c", "offsets.c", "strides.c", "vectors.cc")]
    yield from session.compare_in_c([*generated, *own], TARGETS)
    for compiler in session.compilers:
        ours, raw = (instructions(session, compiler, raw=raw) for raw in (False, True))
        if ours != raw:
            raise BenchError(f"accessors are not free with {compiler}:\n{ours}\n{raw}")
        work = "Instructions in eight accessors"
        yield Comparison(work, "raw members", [len(ours)], [len(raw)], 1, compiler, "count")


def instructions(session: Session, compiler: str, *, raw: bool) -> list[str]:
    flags = ["-O2", "-S", "-Igenerated", f"-DRAW={raw:d}"]
    assembly = session.call(compiler, *flags, session.sources / "accessors.c", "-o", "-")
    # Sorted, as the compiler may put two independent loads in either order.
    return sorted(re.findall(r"^\t([a-z].*?)\s*(?:#.*)?$", assembly, re.MULTILINE))
