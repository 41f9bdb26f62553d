"""What the groups share: building, timing and reporting."""

from bench.harness.results import Comparison, Figure, Result
from bench.harness.session import ROOT, BenchError, Session

__all__ = ["ROOT", "BenchError", "Comparison", "Figure", "Result", "Session"]
