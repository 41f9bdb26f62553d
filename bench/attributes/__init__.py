"""The attributes of a convolution, held in the ways that compilers hold them."""

from collections.abc import Iterator

from bench.harness import Result, Session

TITLE = "Attributes"
TARGETS = {"std::map of boxed values": 60, "protobuf-c": 3, "a plain struct": 1 / 1.5}


def run(session: Session) -> Iterator[Result]:
    generated = session.generate("loco_ops.yaml")
    session.call("protoc-c", f"-I{session.sources}", "--c_out=.", "conv.proto")
    own = [*sorted(session.sources.glob("*.c")), session.sources / "boxed.cc"]
    sources = [*generated, session.folder / "conv.pb-c.c", *own]
    yield from session.compare_in_c(sources, TARGETS, ["-lprotobuf-c"])
