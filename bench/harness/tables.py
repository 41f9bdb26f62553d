"""Results as Markdown tables, which read as well in a terminal as on the page."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

from bench.harness.results import Comparison, Figure, Result, Unit

TIMES = "\N{MULTIPLICATION SIGN}"
SCALES = ((1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))


def number(value: float) -> str:
    """Three digits, with no exponent."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.{1 if value >= 9.995 else 2}f}"


def amount(value: float, unit: Unit) -> str:
    if unit == "seconds":
        scale, name = next((pair for pair in SCALES if value >= pair[0]), SCALES[-1])
        return f"{number(value / scale)} {name}"
    if unit == "bytes":
        return f"{number(value / 2**20)} MiB" if value >= 2**20 else f"{value:,.0f} B"
    return f"{value:,.0f}" if value == int(value) else number(value)


def by_row(results: Sequence[Result]) -> list[list[Comparison]]:
    """The comparisons, with those that differ only in compiler together."""
    rows: dict[tuple[str, str], list[Comparison]] = {}
    for result in results:
        if isinstance(result, Comparison):
            rows.setdefault((result.work, result.peer), []).append(result)
    return list(rows.values())


def tables(results: Sequence[Result]) -> str:
    parts = []
    if rows := by_row(results):
        parts.append(_comparisons(rows))
    if figures := [result for result in results if isinstance(result, Figure)]:
        parts.append(_figures(figures))
    return "\n".join(parts)


def summary(results: Sequence[Result]) -> str:
    """How many targets are met, and those that are not."""
    judged = [result for result in results if isinstance(result, Comparison) and result.target]
    missed = [row for row in by_row(judged) if any(result.misses for result in row)]
    text = f"{sum(not result.misses for result in judged)} of {len(judged)} targets are met"
    if not missed:
        return f"{text}.\n"
    return f"{text}, counting each compiler. These are missed:\n\n{_comparisons(missed)}"


def _ratio(result: Comparison) -> str:
    low, middle, high = map(number, result.quartiles())
    spread = "" if low == high else f" ({low} to {high})"
    return f"{middle}{TIMES}{spread}{' **missed**' if result.misses else ''}"


def _comparisons(rows: list[list[Comparison]]) -> str:
    compilers = [result.compiler for result in max(rows, key=len)]
    ratios = [f"Ratio, {name}" for name in compilers] if len(compilers) > 1 else ["Ratio"]
    lines = [["Work", "Peer", "shapec", "The peer", *ratios, "Target"]]
    for row in rows:
        first = row[0]
        lines.append(
            [
                first.work,
                first.peer,
                amount(median(first.ours), first.unit),
                amount(median(first.theirs), first.unit),
                *map(_ratio, row),
                *[""] * (len(ratios) - len(row)),
                f"{number(first.target)}{TIMES}" if first.target else "",
            ]
        )
    return _layout(lines)


def _figures(figures: list[Figure]) -> str:
    columns = list(dict.fromkeys(figure.column for figure in figures))
    rows: dict[str, dict[str, str]] = {}
    for figure in figures:
        rows.setdefault(figure.work, {})[figure.column] = amount(figure.value, figure.unit)
    body = [[work, *(cells.get(name, "") for name in columns)] for work, cells in rows.items()]
    return _layout([["", *columns], *body])


def _layout(lines: list[list[str]]) -> str:
    columns = [column for column in zip(*lines, strict=True) if any(column[1:])]
    padded = []
    for heading, *cells in columns:
        width = max(map(len, [heading, *cells]))
        padded.append([cell.ljust(width) for cell in (heading, "-" * width, *cells)])
    return "".join(f"| {' | '.join(line)} |\n" for line in zip(*padded, strict=True))
