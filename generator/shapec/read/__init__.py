"""YAML text to nodes that know their line and column."""

from shapec.read.composer import compose
from shapec.read.positions import as_written, locate
from shapec.read.sources import read_source

__all__ = ["as_written", "compose", "locate", "read_source"]
