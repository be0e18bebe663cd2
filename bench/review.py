"""Review every English game record on ENABLE with the defaults, and report the slowest.

python bench/review.py --data DIR
"""

import argparse
import sys
import time
import warnings
from pathlib import Path

import lexicon
from solver import Solver, gcg, review

MOST_SECONDS = 30
NOT_ENGLISH = {"polish_endgame.gcg"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds words/ and gcg/")
    data = parser.parse_args().data
    paths = [path for path in sorted((data / "gcg").glob("*.gcg")) if path.name not in NOT_ENGLISH]
    if not paths:
        parser.error(f"{data / 'gcg'} has no game records")
    warnings.simplefilter("ignore", UnicodeWarning)
    words = lexicon.load(data / "words" / "enable1.txt")
    times = {}
    print(f"{'Record':40} Turns  Weighed  Mistakes  Seconds")
    for path in paths:
        start = time.perf_counter()
        record = gcg.load(path)
        result = review(Solver(words, record.rules), record)
        times[path.name] = time.perf_counter() - start
        weighed = sum(player.weighed for player in result.players)
        counts = f"{len(result.turns):5} {weighed:8} {len(result.mistakes):9}"
        print(f"{path.name:40} {counts} {times[path.name]:8.1f}", flush=True)
    slowest = max(times, key=times.__getitem__)
    print(f"{len(times)} records. Slowest: {slowest}, {times[slowest]:.1f} s of {MOST_SECONDS} s")
    return int(times[slowest] >= MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
