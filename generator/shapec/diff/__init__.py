"""What changed between two versions of a schema, and what each change breaks."""

from shapec.diff.changes import Change, format_change
from shapec.diff.comparison import compare

__all__ = ["Change", "compare", "format_change"]
