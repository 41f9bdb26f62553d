"""Benchmarks. Each folder but `harness` is a group, with a `TITLE` and a `run(session)`."""
