"""How well the hashes of small, similar shapes spread over a table's buckets."""

from collections.abc import Iterator

from bench.harness import Figure, Result, Session

TITLE = "Hash spread"


def run(session: Session) -> Iterator[Result]:
    generated = session.generate("loco_padding.yaml", "loco_feature.yaml")
    program = session.build(session.compilers[0], [*generated, session.sources / "main.c"], [])
    for line in session.call(program).splitlines():
        family, *fields = line.split("\t")
        hashes = [int(field, 16) for field in fields]
        bits = len(hashes).bit_length() - 1
        buckets = 1 << bits
        by_chance = buckets * (1 - (1 - 1 / buckets) ** len(hashes))
        yield Figure(family, "Values", len(hashes), "count")
        yield Figure(family, "Collisions", len(hashes) - len(set(hashes)), "count")
        for column, used in (
            ("Buckets used, low bits", {value % buckets for value in hashes}),
            ("Buckets used, high bits", {value >> 64 - bits for value in hashes}),
        ):
            yield Figure(family, column, len(used), "count")
        yield Figure(family, "By chance", round(by_chance), "count")
