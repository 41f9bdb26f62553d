"""Builds the YAML reader's fuzzer and runs it.

The corpus grows in build/fuzz/ from one run to the next, and a finding is written there. Once it is
fixed, move it into seeds/, all of which every run tries first.
"""

import argparse
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SANITIZE = ["-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"]


def fuzz(folder, *options):
    """Gives the fuzzer's exit status."""
    out, corpus, program = folder / "generated", folder / "corpus", folder / "fuzz_yaml"
    corpus.mkdir(parents=True, exist_ok=True)
    schema = ROOT / "tests/runtime/every.yaml"
    subprocess.run([sys.executable, ROOT / "shapec", "generate", schema, "-o", out], check=True)
    sources = [HERE / "fuzz_yaml.c", *sorted(out.glob("*.c"))]
    flags = ["-std=c11", "-O1", "-g", *SANITIZE, f"-I{out}"]
    subprocess.run(["clang", *flags, *sources, "-lyaml", "-o", program], check=True)
    limits = ["-max_len=2048", "-timeout=20", f"-dict={HERE / 'yaml.dict'}"]
    return subprocess.call([program, *limits, *options, corpus, HERE / "seeds"], cwd=folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=1200)
    seconds = parser.parse_args().seconds
    sys.exit(fuzz(ROOT / "build/fuzz", f"-max_total_time={seconds}", "-print_final_stats=1"))
