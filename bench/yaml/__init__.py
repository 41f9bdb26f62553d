"""Loading and writing YAML beside libcyaml, and JSON beside cJSON; and how loading scales."""

import json
import random
from collections.abc import Callable, Iterator

import yaml

from bench.harness import Figure, Result, Session

TITLE = "YAML and JSON"
TARGETS = {
    "Load 4 MB of operators": 1.1,
    "Write the same": 8.0,
    "Load them from JSON": 4.0,
    "Load them from indented JSON": 4.0,
    "Write them as JSON": 8.0,
}
KINDS = "conv depthwise_conv max_pool average_pool batch_norm add concat reshape"
WINDOW = "{height: 3, width: 5}"


def operators(size: int) -> str:
    choose = random.Random(1)
    parts = ["ops:\n"]
    while size > 0:
        index = len(parts)
        kind = choose.choice(KINDS.split())
        inputs = (f"block_{choose.randrange(index)}/output" for _ in range(choose.randint(1, 3)))
        side = choose.choice((7, 14, 28, 56, 112, 224))
        parts.append(
            f"- name: block_{index}/{kind}\n"
            f"  kind: {kind}\n"
            f"  inputs: [{', '.join(inputs)}]\n"
            f"  shape: [1, {side}, {side}, {choose.randrange(8, 2048, 8)}]\n"
            f"  window: {{height: {choose.randint(2, 7)}, width: {choose.randint(2, 7)}}}\n"
            f"  stride: {{height: {choose.randint(1, 2)}, width: {choose.randint(1, 2)}}}\n"
            f"  epsilon: {choose.choice(('1.0e-05', '0.001', '0.0001'))}\n"
            f"  scale: {choose.random()!r}\n"
            f"  fused: {choose.choice(('true', 'false'))}\n"
        )
        size -= len(parts[-1])
    return "".join(parts)


def a_list(count: int) -> str:
    return "list:\n" + f"- {WINDOW}\n" * count


def a_map(count: int) -> str:
    keys = random.Random(1).sample(range(count), count)
    return "map:\n" + "".join(f"  key_{key}: {WINDOW}\n" for key in keys)


def anchors(count: int) -> str:
    names = range(count // 2)
    return "list:\n" + "".join(
        [f"- &a{name} {WINDOW}\n" for name in names] + [f"- *a{name}\n" for name in names]
    )


LARGE: dict[str, Callable[[int], str]] = {
    "Load a list": a_list,
    "Load a map, keys shuffled": a_map,
    "Load anchors and their aliases": anchors,
}


def run(session: Session) -> Iterator[Result]:
    generated = session.generate(session.sources / "model.yaml", yaml=True)
    text = operators(4_000_000)
    model = yaml.load(text, yaml.CSafeLoader)
    (session.folder / "operators.yaml").write_text(text)
    (session.folder / "operators.json").write_text(json.dumps(model))
    (session.folder / "indented.json").write_text(json.dumps(model, indent=2))
    sources = [*generated, session.sources / "main.c", *sorted(session.sources.glob("with_*.c"))]
    yield from session.compare_in_c(sources, TARGETS, ["-lcyaml", "-lyaml", "-lcjson"])
    if session.only:
        return

    sources = [*generated, session.sources / "scaling.c"]
    program = session.build(session.compilers[0], sources, ["-lyaml"])
    for work, document in LARGE.items():
        for count in (20_000, 200_000):
            (session.folder / "large.yaml").write_text(document(count))
            seconds, held, value = map(float, session.call(program).split())
            yield Figure(work, f"{count:,} entries", seconds)
        yield Figure(work, "Value, at the larger", value, "bytes")
        yield Figure(work, "Arena", held, "bytes")
