"""`python -m shapec`."""

from shapec.cli import run

run()
