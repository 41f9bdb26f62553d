"""Whole runs of shapec, beside nanopb on the same Python, and beside protobuf-c."""

import re
import shutil
from collections.abc import Iterator
from functools import partial

from bench.generation.inputs import write_types
from bench.harness import BenchError, Comparison, Result, Session
from bench.harness.session import NANOPB, SYSTEM_PYTHON, Command

TITLE = "Generation"
SHAPEC = (SYSTEM_PYTHON, "-m", "shapec")
TARGETS = {10: 1.3, 200: 2, 2000: 5}


def run(session: Session) -> Iterator[Result]:
    times = {}
    for count, target in TARGETS.items():
        stem = write_types(session.folder, count)
        ours = [*SHAPEC, "generate", f"{stem}.yaml", "-o", "out"]
        theirs = [*NANOPB, "-s", "max_count:8", "-D", "out", f"{stem}.proto"]
        for command, header in ((ours, f"{stem}.gen.h"), (theirs, f"{stem}.pb.h")):
            afresh(session, command)
            require_types(session, header, count)
        sides = (partial(afresh, session, command) for command in (ours, theirs))
        times[count], peer = session.in_turn(*sides, samples=5 if count > 200 else 15)
        yield Comparison(f"Generate {count:,} types", "nanopb", times[count], peer, target)

    linear = [12 * seconds for seconds in times[200][: len(times[2000])]]
    yield Comparison("Generate 2,000 types", "12 runs of 200 types", times[2000], linear, 1)
    our_peak, their_peak = [peak_bytes(session, ours)], [peak_bytes(session, theirs)]
    yield Comparison("Peak memory at 2,000 types", "nanopb", our_peak, their_peak, 1, unit="bytes")
    for compiler in session.compilers:
        yield from generate_and_compile(session, compiler)
        yield include_header(session, compiler)


def generate_and_compile(session: Session, compiler: str) -> Iterator[Comparison]:
    # A small type's functions are inline, and are compiled only where they are used.
    uses = "".join(
        f"(function *)ops_attrs_{n}_{verb},\n" for n in range(200) for verb in ("validate", "equal")
    )
    (session.folder / "everything.c").write_text(
        '#include "types200.gen.c"\n'
        f"typedef void function(void);\nfunction *const used[] = {{\n{uses}}};\n"
    )

    def side(generate: Command, source: str) -> float:
        seconds = afresh(session, generate)
        return seconds + session.cpu_seconds(compiler, "-O2", "-Iout", "-c", source)

    generate = [*SHAPEC, "generate", "types200.yaml", "-o", "out"]
    source, everything, theirs = session.in_turn(
        partial(side, generate, "out/types200.gen.c"),
        partial(side, generate, "everything.c"),
        partial(side, ["protoc-c", "--c_out=out", "types200.proto"], "out/types200.pb-c.c"),
        samples=3,
    )
    require_types(session, "types200.pb-c.h", 200)
    work = f"Generate and compile 200 types, {compiler} -O2"
    yield Comparison(work, "protobuf-c", source, theirs, 2)
    yield Comparison(
        f"{work}, with T_validate and T_equal", "protobuf-c", everything, theirs, 1 / 1.5
    )


def include_header(session: Session, compiler: str) -> Comparison:
    schema = (session.folder / "types200.yaml").read_text()
    (session.folder / "declared.yaml").write_text("c: {inline: false}\n" + schema)
    afresh(session, [*SHAPEC, "generate", "declared.yaml", "-o", "out"])
    session.call("protoc-c", "--c_out=out", "types200.proto")

    def side(header: str) -> float:
        (session.folder / "user.c").write_text(f'#include "{header}"\n')
        return session.cpu_seconds(compiler, "-O2", "-Iout", "-c", "user.c")

    sides = (partial(side, header) for header in ("declared.gen.h", "types200.pb-c.h"))
    ours, theirs = session.in_turn(*sides, samples=15)
    work = f"Include the header of 200 types, `inline: false`, {compiler}"
    return Comparison(work, "protobuf-c", ours, theirs, 0.33)


def afresh(session: Session, command: Command) -> float:
    """Times a command that writes into an empty out/."""
    shutil.rmtree(session.folder / "out", ignore_errors=True)
    (session.folder / "out").mkdir()
    return session.cpu_seconds(*command)


def require_types(session: Session, header: str, count: int) -> None:
    text = (session.folder / "out" / header).read_text()
    found = set(re.findall(r"struct _?ops_+attrs_?(\d+)", text, re.IGNORECASE))
    if len(found) != count:
        raise BenchError(f"{header} has {len(found)} structs, not {count}")


def peak_bytes(session: Session, command: Command) -> float:
    # A child of this process would start with this one's peak; one of `time` starts small.
    afresh(session, ["time", "-f", "%M", "-o", "peak", *command])
    return 1024 * int((session.folder / "peak").read_text())
