"""Each form of expression, beside C written by hand with the same checks."""

from collections.abc import Iterator

from bench.harness import Result, Session

TITLE = "Expressions"


def run(session: Session) -> Iterator[Result]:
    generated = session.generate(session.sources / "forms.yaml", "loco_ops.yaml")
    own = [session.sources / "main.c", session.sources / "by_hand.c"]
    yield from session.compare_in_c([*generated, *own], {})
