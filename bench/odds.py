"""Check the chances of winning against held-out self-play on ENABLE.

python bench/odds.py --data DIR [--games 10000] [--rules scrabble]

The model was fitted on other bags, and with the bundled word list.
"""

import argparse
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from plays import positive

import lexicon
from solver import Rules, Solver
from solver._engine.odds import logistic, odds
from solver._learning.odds_fit import self_play

MOST_ERROR = 0.03


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--games", type=positive, default=10_000)
    parser.add_argument("--rules", choices=Rules.names(), default="scrabble")
    parser.add_argument("--seed", type=positive, default=10**9, help="one not used in fitting")
    args = parser.parse_args()
    solver = Solver(lexicon.load(args.data / "words" / "enable1.txt"), Rules.named(args.rules))
    model = odds(solver.rules)
    tenths: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for bag, lead, result in self_play(solver, range(args.seed, args.seed + args.games)):
        predicted = logistic(model[2 * bag] * lead + model[2 * bag + 1])
        tenths[min(int(10 * predicted), 9)].append((predicted, result))
    print(f"{args.games:,} games, {args.rules} rules\n  Tenth    Turns  Predicted  Observed")
    errors = []
    for tenth, turns in sorted(tenths.items()):
        predicted, observed = map(fmean, zip(*turns, strict=True))
        errors.append(abs(predicted - observed))
        span = f"{10 * tenth}-{10 * tenth + 10}%"
        print(f"{span:>7} {len(turns):8,} {predicted:10.1%} {observed:9.1%}")
    passed = len(errors) == 10 and max(errors) <= MOST_ERROR
    print(
        "ok    " if passed else "MISSED", f"the worst tenth is {100 * max(errors):.1f} points off"
    )
    sys.exit(not passed)


if __name__ == "__main__":
    main()
