"""Measure `expert` against `equity` on ENABLE.

python bench/expert.py --data DIR [--games 400] [--seconds 0.1] [--jobs 2]

Intervals are at 95%, over pairs of games that share a bag. Each game uses one thread.
"""

import argparse
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

from plays import positive
from strength import show

import lexicon
from solver import Board, Move, Position, Solver, play_match, strategies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--games", type=positive, default=400)
    parser.add_argument("--seconds", type=float, default=0.1, help="the limit for a move")
    parser.add_argument("--seed", type=int, default=987_654_321)
    parser.add_argument("--jobs", type=positive, default=2)
    args = parser.parse_args()
    solver = Solver(lexicon.load(args.data / "words" / "enable1.txt"))
    solver.best_move(Position(Board(solver.rules), "AEINRST"))  # builds the tables
    strategy = strategies.expert(solver, seconds=args.seconds, seed=args.seed, jobs=1)
    times: list[float] = []

    def expert(position: Position) -> Move:
        start = time.perf_counter()
        move = strategy(position)
        times.append(time.perf_counter() - start)
        return move

    with ThreadPoolExecutor(args.jobs) as pool:
        ours = play_match(
            solver, None, [expert, "equity"], games=args.games, seed=args.seed, executor=pool
        ).players[0]
    print(f"{args.games:,} games, seed {args.seed}, a limit of {args.seconds:g} s a move")
    show("equity", ours)
    print(f"{len(times):,} moves: mean {fmean(times):.3f} s, longest {max(times):.3f} s")
    passed = ours.mean_spread_interval is not None and ours.mean_spread_interval[0] > 0
    print("ok    " if passed else "MISSED", "the spread's interval lies above zero")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
