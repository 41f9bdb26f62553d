"""Small pieces of English that messages and comments share."""

from collections.abc import Sequence


def amount(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"


def listing(words: Sequence[str]) -> str:
    """`a, b and c`."""
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def shortened(text: str, most: int) -> str:
    """`text` in at most `most` characters, of which the last are dots if it was cut."""
    return text if len(text) <= most else text[: most - 3] + "..."
