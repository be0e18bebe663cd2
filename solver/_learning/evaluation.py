"""Learning the evaluator by self-play. Run as a module, it adds one to a file of leave values.

At each turn the top moves are played out on the same deals. What is fitted is how each fared
beside the others, beyond what its equity foretold: most of what a playout shows is the position,
which would drown the differences between moves.
"""

from __future__ import annotations

import argparse
from array import array
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from operator import add, mul
from statistics import fmean

import lexicon
from solver._analysis.analysis import method_for
from solver._analysis.simulation import Dealer, merit_of, merit_per_point
from solver._engine.evaluator import Stakes, context, features
from solver._engine.leaves.terms import WEIGHT_COUNT
from solver._engine.leaves.values import Leaves, leaves_of, terms_of
from solver._engine.player import Player
from solver._kernels.ahead.products import add_products
from solver._model.move import Pass
from solver._model.position import Position
from solver._model.rules import Rules
from solver._model.turns import after, deal
from solver._solver import Solver, player_of
from solver._support.budget import Budget
from solver._support.workers import run_chunks

MOVES, DEALS, PLIES = 12, 4, 4
COLUMNS = WEIGHT_COUNT + 1  # the features, and then what they should explain
TALLY_COUNT = COLUMNS * (COLUMNS + 1) // 2 + 1  # their products, and then the total weight
SCALE = 10_000  # Tallies are whole numbers, so that the order of adding is no matter.
# The moves that it takes for a feature to get half of the weight that they show.
DOUBT = 6000
GAMES_A_CHUNK = 20


def sample_games(solver: Solver, leaves: Leaves, budget: Budget, seeds: Iterable[int]) -> list[int]:
    """The sums that least squares needs, over a game by equity for each seed."""
    sums = array("d", [0]) * TALLY_COUNT
    player = player_of(solver).with_leaves(terms_of(leaves))
    for seed in seeds:
        state = deal(solver.rules, 2, seed)
        while not (
            state.is_over or budget.is_stopped or method_for(state.position) != "simulation"
        ):
            _sample(player, state.position, state.bag.state + len(state.bag.tiles), sums)
            state = after(state, player.best_move(state.position))
    return [round(SCALE * each) for each in sums]


def _sample(player: Player, position: Position, seed: int, sums: array[float]) -> None:
    choices = [c for c in player.rank(position, limit=MOVES) if not isinstance(c.move, Pass)]
    if len(choices) < 2:
        return
    dealer = Dealer(player, position, [each.move for each in choices], PLIES, seed)
    columns = zip(*dealer.run(list(range(len(choices))), range(DEALS)), strict=True)
    stakes, scales = Stakes.of(position, choices[0].equity), context(position, choices[0])
    # A point matters more in a close game, so those count for more.
    per_point = merit_per_point(stakes)
    weight = per_point / merit_per_point(stakes._replace(slope=0)) / 10
    rows = [
        [
            *(scale * feature for scale in scales for feature in own),
            fmean(merit_of(*outcome) for outcome in column) / per_point - choice.equity,
        ]
        for choice, own, column in zip(
            choices, features(player, position, choices), columns, strict=True
        )
    ]
    add_products(sums, rows, weight)
    sums[-1] += weight * len(rows)


def fitted(tallies: Sequence[int]) -> list[float]:
    """Ridge regression, by Cholesky's method. With few samples the weights are near 0."""
    if not tallies[-1]:
        return []
    rows = [
        [each / SCALE for each in tallies[at * (at + 1) // 2 :][: at + 1]] for at in range(COLUMNS)
    ]
    for at in range(WEIGHT_COUNT):
        rows[at][at] += DOUBT * (rows[at][at] * SCALE / tallies[-1] + 1e-4)
    for at, row in enumerate(rows):
        for col in range(min(at + 1, WEIGHT_COUNT)):
            rest = row[col] - sum(map(mul, row[:col], rows[col]))
            row[col] = sqrt(rest) if col == at else rest / rows[col][col]
    weights = rows[-1][:-1]
    for at in reversed(range(WEIGHT_COUNT)):
        later = sum(rows[row][at] * weights[row] for row in range(at + 1, WEIGHT_COUNT))
        weights[at] = (weights[at] - later) / rows[at][at]
    return [round(each, 4) for each in weights]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="The first plays, and all get the evaluator.")
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--rules", type=Rules.named, default="scrabble")
    parser.add_argument("--lexicon", type=lexicon.load, default=lexicon.english())
    options = parser.parse_args()
    values = [Leaves.load(path, options.rules) for path in options.files]
    work = partial(sample_games, Solver(options.lexicon, options.rules), values[0], Budget())
    seeds, tallies = range(options.games), [0] * TALLY_COUNT
    chunks = (seeds[at : at + GAMES_A_CHUNK] for at in seeds[::GAMES_A_CHUNK])
    with ProcessPoolExecutor() as pool:
        for result in run_chunks(work, chunks, pool, Budget()):
            tallies = list(map(add, tallies, result))
    for path, leaves in zip(options.files, values, strict=True):
        leaves_of(terms_of(leaves).with_evaluator(fitted(tallies))).save(path)


if __name__ == "__main__":
    main()
