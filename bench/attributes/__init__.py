"""The attributes of a convolution, held in the ways that compilers hold them."""

from collections.abc import Iterator

from bench.harness import Result, Session

TITLE = "Attributes"
TARGETS = {"std::map of boxed values": 60, "protobuf-c": 3, "a plain struct": 0.85}
TARGETS_IN_LISTS = {"std::map of boxed values": 100, "protobuf-c": 5, "a plain struct": 0.85}


def run(session: Session) -> Iterator[Result]:
    generated = session.generate(session.sources / "conv.yaml")
    session.call("protoc-c", f"-I{session.sources}", "--c_out=.", "conv.proto")
    own = [*sorted(session.sources.glob("*.c")), session.sources / "boxed.cc"]
    sources = [*generated, session.folder / "conv.pb-c.c", *own]
    for result in session.compare_in_c(sources, {}, ["-lprotobuf-c"]):
        targets = TARGETS_IN_LISTS if "lists" in result.work else TARGETS
        yield result._replace(target=targets.get(result.peer))
