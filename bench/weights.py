"""Fit how much the expert should trust its evaluator, its reply race and its simulation.

python bench/weights.py --data DIR [--positions 1600]

On positions from self-play, the top moves get each measure at about the effort of a 0.1 s move.
Longer playouts on other deals then say what each move was worth beyond its equity.
"""

import argparse
import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy
from plays import positive

import lexicon
from solver import Game, Pass, Position, Solver
from solver._analysis.analysis import method_for
from solver._analysis.race import MOST_DEALS
from solver._analysis.simulation import Dealer, merit_of, merit_per_point
from solver._engine.evaluator import Stakes, adjustments
from solver._kernels.ahead.race import race
from solver._solver import player_of
from solver._support.budget import Budget

MOVES, DEALS, LONG_PLIES = 8, 128, 5
MEASURES = "evaluator", "reply", "simulation"


def positions(solver: Solver) -> Iterator[Position]:
    for seed in itertools.count(10**6):
        game = Game(solver, seed=seed)
        while method_for(game.position) == "simulation" and not game.is_over:
            if (seed + len(game.moves)) % 3 == 0:
                yield game.position
            game.play(solver.best_move(game.position))


def measured(solver: Solver, position: Position, seed: int) -> numpy.ndarray:
    """A row for each move, in points: the measures and then the truth. A close game weighs more."""
    player = player_of(solver)
    choices = [c for c in solver.rank(position, limit=MOVES) if not isinstance(c.move, Pass)]
    moves, every = [each.move for each in choices], list(range(len(choices)))
    per_point = merit_per_point(Stakes.of(position, choices[0].equity))

    def played_out(plies: int) -> numpy.ndarray:
        rows = numpy.array(
            Dealer(player, position, moves, plies, 8 * seed + plies).run(every, range(DEALS))
        )
        return merit_of(*rows.mean(0).T) / per_point - [each.equity for each in choices]

    replies = Dealer(player, position, moves, 0, 8 * seed).rows(
        every, range(MOST_DEALS), Budget(), race
    )
    columns = adjustments(player, position, choices), numpy.mean(replies, 0) / 1000
    table = numpy.column_stack([*columns, played_out(2), played_out(LONG_PLIES)])
    return (table - table.mean(0)) * per_point**0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--positions", type=positive, default=1600)
    args = parser.parse_args()
    solver = Solver(lexicon.load(args.data / "words" / "enable1.txt"))
    chosen = itertools.islice(positions(solver), args.positions)
    table = numpy.vstack([measured(solver, each, seed) for seed, each in enumerate(chosen)])
    for count in range(1, len(MEASURES) + 1):
        weights, *_ = numpy.linalg.lstsq(table[:, :count], table[:, -1])
        print(
            ", ".join(
                f"{name} {weight:.2f}" for name, weight in zip(MEASURES, weights, strict=False)
            )
        )


if __name__ == "__main__":
    main()
