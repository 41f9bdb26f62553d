"""An SVG chart of the ratios that have a target."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from html import escape

from bench.harness.results import Comparison, Result
from bench.harness.tables import TIMES, by_row, number

WIDTH, LEFT, RIGHT, TOP, ROW = 880, 330, 790, 62, 40
COLOURS = {"": "#57606a", "gcc": "#0969da", "clang": "#bf5b04"}
TICKS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


class Scale:
    """Logarithmic, from one tick to another."""

    def __init__(self, ratios: list[float]) -> None:
        self.low = max((tick for tick in TICKS if tick < min(ratios) / 1.2), default=TICKS[0])
        self.high = min((tick for tick in TICKS if tick > max(ratios)), default=TICKS[-1])

    def __call__(self, ratio: float) -> float:
        share = math.log(ratio / self.low) / math.log(self.high / self.low)
        return round(LEFT + (RIGHT - LEFT) * min(max(share, 0), 1), 1)


def chart(results: Sequence[Result]) -> str:
    rows = [row for row in by_row(results) if row[0].target]
    scale = Scale([1, *(x for row in rows for one in row for x in (one.ratio, one.target or 1))])
    bottom = TOP + ROW * len(rows)
    parts = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 30}" '
            f'width="{WIDTH}" font-family="sans-serif" font-size="12" fill="#1f2328" role="img">'
        ),
        "<title>shapec beside its peers</title>",
        f'<rect width="{WIDTH}" height="{bottom + 30}" fill="#fff"/>',
        _text(16, 24, "The peer's cost over shapec's: further right is better", 'font-size="15"'),
        *_legend(),
    ]
    for tick in (tick for tick in TICKS if scale.low <= tick <= scale.high):
        colour = "#1f2328" if tick == 1 else "#d8dee4"
        parts.append(f'<path d="M{scale(tick)} {TOP}V{bottom}" stroke="{colour}"/>')
        parts.append(_text(scale(tick), bottom + 18, f"{tick}{TIMES}", 'text-anchor="middle"'))
    for index, row in enumerate(rows):
        parts += _row(row, TOP + ROW * index + ROW // 2, scale)
    return "\n".join([*parts, "</svg>", ""])


def _legend() -> Iterator[str]:
    for x, name in ((LEFT, "gcc"), (LEFT + 70, "clang")):
        yield f'<rect x="{x}" y="40" width="12" height="12" fill="{COLOURS[name]}"/>'
        yield _text(x + 18, 50, name)
    yield _target(LEFT + 156, 46, 7)
    yield _text(LEFT + 166, 50, "target")


def _row(row: list[Comparison], middle: int, scale: Scale) -> Iterator[str]:
    first = row[0]
    yield _text(LEFT - 14, middle - 2, first.work.replace("`", ""), 'text-anchor="end"')
    yield _text(LEFT - 14, middle + 12, f"beside {first.peer}", 'text-anchor="end" fill="#656d76"')
    goal = scale(first.target or 1)
    for index, result in enumerate(row):
        start, end = sorted((scale(1), scale(result.ratio)))
        y = middle + 14 * index - 7 * len(row)
        yield (
            f'<rect x="{start}" y="{y + 1}" width="{max(end - start, 2):.1f}" height="12" '
            f'fill="{COLOURS[result.compiler]}"/>'
        )
        label = f"{number(result.ratio)}{TIMES}{', missed' if result.misses else ''}"
        yield _text(max(end, goal) + 6, y + 11, label)
    yield _target(goal, middle, 17)


def _target(x: float, middle: int, reach: int) -> str:
    return f'<path d="M{x} {middle - reach}v{2 * reach}" stroke="#1a7f37" stroke-width="3"/>'


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y}" {attributes}>{escape(text, quote=False)}</text>'
