"""Builds a fuzzer for each reader, and runs it.

The corpus grows in build/fuzz/ from one run to the next, and a finding is written there. Once it is
fixed, move it into seeds/, all of which every run tries first.
"""

import argparse
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
READERS = ("json", "yaml")
SANITIZE = ["-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"]


def fuzz(folder, reader, *options):
    """Gives the fuzzer's exit status. `reader` is yaml or json."""
    out, corpus, program = folder / "generated", folder / "corpus", folder / "fuzz_reader"
    corpus.mkdir(parents=True, exist_ok=True)
    schema = ROOT / "tests/runtime/every.yaml"
    subprocess.run([sys.executable, ROOT / "shapec", "generate", schema, "-o", out], check=True)
    sources = [HERE / "fuzz_reader.c", *sorted(out.glob("*.c"))]
    flags = ["-std=c11", "-O1", "-g", *SANITIZE, f"-I{out}", f"-DFUZZ_{reader.upper()}"]
    subprocess.run(["clang", *flags, *sources, "-lyaml", "-o", program], check=True)
    limits = ["-max_len=2048", "-timeout=20", f"-dict={HERE / reader}.dict"]
    seeds = HERE / "seeds" / reader
    return subprocess.call([program, *limits, *options, corpus, seeds], cwd=folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=1200, help="for each reader")
    parser.add_argument("--reader", choices=READERS, action="append", help="default: both")
    args = parser.parse_args()
    options = f"-max_total_time={args.seconds}", "-print_final_stats=1"
    readers = args.reader or READERS
    sys.exit(any(fuzz(ROOT / "build/fuzz" / reader, reader, *options) for reader in readers))
