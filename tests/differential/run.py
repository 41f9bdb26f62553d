"""A long run of random schemas through generated C and the evaluator, and of hostile values."""

import argparse
import random
import shutil
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[1:1] = [str(ROOT / "generator"), str(ROOT / "tests")]

FUNCTIONS, VALUES = 160, 60  # in each batch, and for each function
HOSTILE_EVERY, HOSTILE_ROUNDS = 8, 1000


def main():
    from batches import BUILDS, compile_elsewhere, run_batch, run_hostile

    from strategies import random_types, schema_text

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evaluations", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first batch")
    args = parser.parse_args()
    builds = [name for name, options in BUILDS.items() if shutil.which(options["cc"])]
    statuses, hostile_calls, seed = Counter(), 0, args.seed
    while statuses.total() < args.evaluations:
        folder = ROOT / "build" / "differential" / str(seed)  # stays if the batch fails
        build = builds[seed % len(builds)]
        print(f"{statuses.total():>9,} evaluations; seed {seed}, {build}", flush=True)
        counted, mismatches = run_batch(folder, seed, FUNCTIONS, VALUES, build)
        if mismatches:
            sys.exit("\n".join([*mismatches, f"The schema and its C are in {folder}"]))
        compile_elsewhere(folder / "out")
        if seed % HOSTILE_EVERY == 0:
            text = schema_text(random_types(random.Random(seed), 14))
            hostile_calls += HOSTILE_ROUNDS * len(run_hostile(folder, text, HOSTILE_ROUNDS))
        shutil.rmtree(folder)
        statuses += counted
        seed += 1
    print(f"No mismatch in {statuses.total():,} evaluations:", dict(statuses.most_common()))
    print(f"No sanitizer report in {hostile_calls:,} calls with hostile values")


if __name__ == "__main__":
    main()
