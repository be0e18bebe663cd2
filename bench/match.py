"""Time `tilewright match` on one job and on two, and check greedy's mean score on ENABLE.

python bench/match.py --data DIR [--games 20000]
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

MAGPIE_MEAN, TOLERANCE, LEAST_SPEED_UP = 397, 4, 1.7


def timed_match(words: Path, games: int, jobs: int) -> tuple[float, dict]:
    """The whole command's time, start-up included, and its JSON."""
    command = [sys.executable, "-m", "solver", "match", "--players", "greedy,greedy", "--json"]
    command += ["--lexicon", str(words), "--games", str(games), "--seed", "1", "--jobs", str(jobs)]
    started = time.perf_counter()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return time.perf_counter() - started, json.loads(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    # Enough that starting the workers is a small part of the time.
    parser.add_argument("--games", type=int, default=20_000)
    args = parser.parse_args()
    words = args.data / "words" / "enable1.txt"
    timed_match(words, 2, 1)  # Fills the table cache.
    one, alone = timed_match(words, args.games, 1)
    two, together = timed_match(words, args.games, 2)
    print(f"1 job:  {one:.1f} s, {args.games / one:,.0f} games a second")
    print(f"2 jobs: {two:.1f} s, {args.games / two:,.0f} games a second")
    mean, speed_up = sum(alone["mean_score"]) / 2, one / two
    is_close = abs(mean - MAGPIE_MEAN) <= TOLERANCE
    checks = {
        f"speed-up {speed_up:.2f}, at least {LEAST_SPEED_UP}": speed_up >= LEAST_SPEED_UP,
        f"mean score {mean:.1f}, within {TOLERANCE} of {MAGPIE_MEAN}": is_close,
        "the same result on 1 job and 2": alone == together,
    }
    for check, passed in checks.items():
        print("ok    " if passed else "MISSED", check)
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
