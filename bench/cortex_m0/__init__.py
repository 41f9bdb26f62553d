"""Flash, RAM and stack of small programs on a Cortex-M0. Each is run, under qemu."""

import struct
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.cortex_m0.nanopb_source import nanopb_source
from bench.harness import BenchError, Figure, Result, Session
from bench.harness.session import NANOPB

TITLE = "Cortex-M0"
CC = ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb", "-Os", "-ffunction-sections"]
CC += ["-fdata-sections", "-I.", "-Igenerated"]
LINK = ["--specs=nano.specs", "-nostartfiles", "-Wl,--gc-sections,-e,start"]

# The function that does each work, in the with_*.c files.
WORKS = {
    "check": ("Validate and compare", "written by hand"),
    "explain": ("Validate, and format the error", None),
    "fill": ("Fill and validate", "`pb_decode`"),
    "load": ("Load JSON and validate", None),
    "store": ("Write out", "`pb_encode`"),
}


def run(session: Session) -> Iterator[Result]:
    generated = session.generate(session.sources / "sensor.yaml")
    ours = [*generated, session.sources / "with_shapec.c"]
    ours.append(session.sources / "with_errors.c")
    nanopb = nanopb_source(session)
    proto = session.sources / "sensor.proto"
    session.call(*NANOPB, "-s", "max_count:4", f"-I{session.sources}", "-D", ".", proto)
    theirs = [*nanopb.glob("pb_*.c"), Path("sensor.pb.c"), session.sources / "with_nanopb.c"]

    with_text = compile_all(session, "text", ours)
    without_text = compile_all(session, "bare", ours, "-DSHAPEC_NO_MESSAGES")
    peer = compile_all(session, "peer", theirs, f"-I{nanopb}", "-DPB_BUFFER_ONLY")
    _, *empty = measure(session, "nothing", [])
    for function, (work, how) in WORKS.items():
        builds = {"shapec": with_text, "shapec, `SHAPEC_NO_MESSAGES`": without_text}
        if how:
            builds[f"nanopb, {how}"] = peer
        for name, objects in builds.items():
            answer, *sizes = measure(session, function, objects)
            if answer != 1:
                raise BenchError(f"{work}: {name} gives the wrong answer")
            for column, size, base in zip(("Flash", "RAM", "Stack"), sizes, empty, strict=True):
                yield Figure(f"{work}: {name}", column, size - base, "bytes")


def compile_all(session: Session, label: str, sources: Sequence[Path], *flags: str) -> list[str]:
    objects = [f"{label}-{source.name}.o" for source in sources]
    for source, object_file in zip(sources, objects, strict=True):
        session.call(*CC, *flags, "-c", source, "-o", object_file)
    return objects


def measure(session: Session, function: str, objects: list[str]) -> tuple[int, int, int, int]:
    """The program's answer, and its flash, static RAM and deepest stack."""
    program = session.folder / f"{function}.elf"
    start = session.sources / "start.c"
    session.call(*CC, *LINK, f"-DWORK={function}", start, *objects, "-o", program)
    row = session.call("arm-none-eabi-size", program).splitlines()[1]
    text, data, zeroed = map(int, row.split()[:3])
    report = subprocess.run(["qemu-arm", program], capture_output=True, check=True).stdout
    answer, stack = struct.unpack("<II", report)
    return answer, text + data, data + zeroed, stack
