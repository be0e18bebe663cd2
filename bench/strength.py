"""Measure `equity` on ENABLE: against `greedy`, against itself and against other leave values.

python bench/strength.py --data DIR [--klv PATH] [--games 20000] [--jobs 2]

Intervals are at 95%, over pairs of games that share a bag.
"""

import argparse
import sys
from concurrent.futures import Executor, ThreadPoolExecutor
from math import sqrt
from pathlib import Path

from plays import positive

import lexicon
from solver import Leaves, Solver, play_match, strategies
from solver._games.match_result import PlayerResult, derived_seed
from solver._kernels.player import play_game
from solver._solver import player_of

LEAST_WIN_RATE, LEAST_MEAN = 0.67, 423


def show(opponent: str, result: PlayerResult) -> None:
    low, high = result.win_rate_interval
    spread = f"{result.mean_spread:+.1f}"
    if result.mean_spread_interval:
        spread += " ({:+.1f} to {:+.1f})".format(*result.mean_spread_interval)
    print(
        f"against {opponent}: wins {result.win_rate:.2%} ({low:.2%} to {high:.2%}), "
        f"mean {result.mean_score:.1f}, spread {spread}"
    )


def mean_against_itself(solver: Solver, games: int, seed: int, pool: Executor) -> float:
    """Swapping seats would only repeat a game, so each has a bag of its own."""
    engine, leaves = player_of(solver).compiled.indexed, player_of(solver).leaves.table

    def mean_of_game(number: int) -> float:
        seats = play_game(engine, leaves, leaves, derived_seed(seed, number))
        return sum(score for score, _ in seats) / 2

    means = list(pool.map(mean_of_game, range(games)))
    mean = sum(means) / games
    margin = 1.96 * sqrt(sum((each - mean) ** 2 for each in means) / max(games - 1, 1) / games)
    print(f"against itself: mean {mean:.1f} ({mean - margin:.1f} to {mean + margin:.1f})")
    return mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--leaves", type=Path, help="values to measure (default: the bundled ones)")
    parser.add_argument("--klv", type=Path, help="leave values to play head to head against")
    parser.add_argument("--games", type=positive, default=20_000)
    parser.add_argument("--seed", type=int, default=987_654_321, help="one not used in training")
    parser.add_argument("--jobs", type=positive, default=2)
    args = parser.parse_args()
    solver = Solver(lexicon.load(args.data / "words" / "enable1.txt"))
    if args.leaves:
        solver = Solver(solver.words, leaves=Leaves.load(args.leaves, solver.rules))
    other = Leaves.load(args.klv, solver.rules) if args.klv else None
    games, seed = args.games, args.seed
    print(f"{games:,} games each, seed {seed}")
    with ThreadPoolExecutor(args.jobs) as pool:
        players = ["equity", "greedy"]
        ours = play_match(solver, None, players, games=games, seed=seed, executor=pool).players[0]
        show("greedy", ours)
        mean = mean_against_itself(solver, games, seed, pool)
        if other is not None:
            players = ["equity", strategies.equity(Solver(solver.words, leaves=other))]
            result = play_match(solver, None, players, games=games, seed=seed, executor=pool)
            show(args.klv.name, result.players[0])
    checks = {
        f"wins at least {LEAST_WIN_RATE:.0%} against greedy": ours.win_rate >= LEAST_WIN_RATE,
        f"averages at least {LEAST_MEAN} against itself": mean >= LEAST_MEAN,
    }
    for check, passed in checks.items():
        print("ok    " if passed else "MISSED", check)
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
