"""python -m bench [GROUP...]: runs the benchmarks, and prints each ratio beside its target."""

from __future__ import annotations

import argparse
import importlib
import sys

from bench.harness import BenchError, Result, Session
from bench.harness.tables import summary, tables

GROUPS = (
    "generation",
    "attributes",
    "shapes",
    "yaml",
    "expressions",
    "functions",
    "family",
    "hashes",
    "commands",
    "operators",
    "onnx_shapes",
    "cortex_m0",
)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--cc", choices=["gcc", "clang"], help="use only this compiler")
    parser.add_argument("--only", default="", metavar="TEXT", help="time only C work with TEXT")
    parser.add_argument("--samples", type=int, default=21, metavar="N", help="at most N a side")
    parser.add_argument(
        "--publish", action="store_true", help="rewrite docs/benchmarks.md and its chart"
    )
    args = parser.parse_args()
    if unknown := [name for name in args.groups if name not in GROUPS]:
        parser.error(f"no group is named {unknown[0]}; there are {', '.join(GROUPS)}")
    if args.samples < 1:
        parser.error("--samples must be at least 1")
    if args.publish and (args.groups or args.cc or args.only):
        parser.error("--publish takes a whole run, so that all figures come from one machine")
    return args


def main() -> int:
    args = parse()
    compilers = [args.cc] if args.cc else ["gcc", "clang"]
    found: dict[str, list[Result]] = {}
    for name in args.groups or GROUPS:
        group = importlib.import_module(f"bench.{name}")
        print(f"## {group.TITLE}\n", flush=True)
        try:
            found[name] = list(group.run(Session(name, compilers, args.only, args.samples)))
        except BenchError as error:
            print(f"{name}: {error}", file=sys.stderr)
            return 1
        print(tables(found[name]), flush=True)

    print(summary([result for group in found.values() for result in group]), end="")
    if args.publish:
        from bench.harness.page import publish

        publish(found)
    return 0


sys.exit(main())
