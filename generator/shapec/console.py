"""Standard error: whether it takes colour, and messages that point to no line."""

import os
import sys


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("CLICOLOR_FORCE", "0") not in ("", "0"):
        return True
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def complain(message: str) -> None:
    label = "\x1b[1;31merror:\x1b[0m" if wants_colour() else "error:"
    print(f"shapec: {label} {message}", file=sys.stderr)
