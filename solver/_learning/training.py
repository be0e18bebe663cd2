"""Learning leave values by self-play, and with them the evaluator.

A leave is worth what the next turn's best equity gains from starting with it. Rounds of games
measure that with the values of the round before, so that it comes to cover later turns too.
"""

from __future__ import annotations

import os
import time
from array import array
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice
from operator import add
from threading import Event
from typing import TYPE_CHECKING

from lexicon import Lexicon
from lexicon._pickles import public
from solver._engine.leaves.terms import Terms, rule_of_thumb
from solver._engine.leaves.values import Leaves, leaves_of, terms_of
from solver._kernels import player
from solver._kernels.leaves import MAX_TERM, SHAPE_COUNT
from solver._learning.checkpoint import Checkpoint, Stage
from solver._learning.evaluation import TALLY_COUNT, fitted, sample_games
from solver._model.rules import Rules
from solver._solver import Solver, player_of
from solver._support.budget import Budget
from solver._support.errors import SolverError, check_count, check_seed
from solver._support.workers import run_chunks

if TYPE_CHECKING:
    from concurrent.futures import Executor

# What each round fits, and its share of the games. Shapes correct the terms, so they come after.
ROUNDS = (("terms", 1), ("terms", 1), ("terms", 2), ("shapes", 1), ("terms", 25), ("shapes", 2))
EVALUATOR_ROUND = 4  # the longest
EVALUATOR_EVERY = 25  # One of its games in this many also teaches the evaluator.
ORDER = 4
RACKS_A_TURN = 4
GAMES_A_CHUNK = 250
MOST_GAMES = 10**9
SECONDS_A_SAVE = 5
# By size: the samples at which a term gets half of what they show. Larger terms are mostly noise.
DOUBT = (0, 1, 60, 600, 2500)
SHAPE_DOUBT = 200
PRECISION = 10  # thousandths of a point


@public
def train(
    words: Lexicon | Solver,
    rules: Rules | None = None,
    *,
    games: int = 100_000,
    seed: int = 0,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
    stop: Event | None = None,
) -> Leaves:
    """Leave values and an evaluator for these words and rules, the same on any `executor`.

    Work so far is kept in `checkpoint`, and resumed from it. `progress` gets the games played,
    at the start and after each chunk. Once `stop` is set, the result is that of the last round.
    """
    games = check_count("games", games, 1, MOST_GAMES)
    budget = Budget(stop=stop, progress=progress)
    seed = check_seed(seed)
    solver = _checked_solver(words, rules)
    leaves = _first_guess(solver.rules)
    stage = Stage(0, 0, leaves, [0] * (2 * (len(leaves.table.terms) + SHAPE_COUNT) + TALLY_COUNT))
    file = None
    if checkpoint is not None:
        method = ROUNDS, ORDER, RACKS_A_TURN, GAMES_A_CHUNK, DOUBT, SHAPE_DOUBT, PRECISION
        file = Checkpoint(checkpoint, player_of(solver), games=games, seed=seed, method=method)
        stage = file.load(stage)
    next_save, reported = 0.0, None
    try:
        with closing(_stages(stage, solver, games, seed, executor, budget)) as stages:
            for stage in stages:
                if file is not None and time.monotonic() >= next_save:
                    file.save(stage)
                    next_save = time.monotonic() + SECONDS_A_SAVE
                if stage.played != reported:
                    reported = stage.played
                    budget.report(partial(int, reported))
    finally:
        if file is not None:
            file.save(stage)
    return leaves_of(stage.leaves, rules=solver.rules)


def _checked_solver(words: Lexicon | Solver, rules: Rules | None) -> Solver:
    solver = words if isinstance(words, Solver) else Solver(words, rules)
    if rules is not None and rules != solver.rules:
        raise SolverError(f"the rules differ from the solver's ({solver.rules.name})")
    tiles, needed = sum(solver.rules.counts.values()), 3 * solver.rules.rack_size
    if tiles < needed:
        raise SolverError(
            f"too few tiles to train: two racks and a third to draw need {needed}, "
            f"but {solver.rules.name} has {tiles}"
        )
    return solver


def _stages(
    stage: Stage, solver: Solver, games: int, seed: int, executor: Executor | None, budget: Budget
) -> Generator[Stage, None, None]:
    """This stage and each later one. None is ever changed, so Ctrl-C cannot leave half of one."""
    yield stage
    for kind, numbers in islice(_rounds(games), stage.rounds, None):
        sampler, left = (
            _Sampler(
                solver, leaves_of(stage.leaves), seed, budget, stage.rounds == EVALUATOR_ROUND
            ),
            range(stage.played, numbers.stop),
        )
        with closing(run_chunks(sampler, _chunks(left), executor, budget)) as results:
            for chunk, result in zip(_chunks(left), results, strict=False):
                if budget.is_stopped:  # The chunk may have been cut short.
                    return
                tallies = list(map(add, stage.tallies, result))
                stage = Stage(stage.rounds, chunk.stop, stage.leaves, tallies)
                yield stage
        weights = fitted(stage.tallies[-TALLY_COUNT:]) or stage.leaves.evaluator
        leaves = _fitted(stage.leaves, kind, stage.tallies, budget).with_evaluator(weights)
        if budget.is_stopped:
            return
        stage = Stage(stage.rounds + 1, stage.played, leaves, [0] * len(stage.tallies))
        yield stage


def _chunks(games: range) -> Iterator[range]:
    return (games[at : at + GAMES_A_CHUNK] for at in range(0, len(games), GAMES_A_CHUNK))


def _rounds(games: int) -> Iterator[tuple[str, range]]:
    whole, done = sum(share for _, share in ROUNDS), 0
    for kind, share in ROUNDS:
        yield kind, range(games * done // whole, games * (done + share) // whole)
        done += share


@dataclass(frozen=True)
class _Sampler:
    solver: Solver
    leaves: Leaves
    seed: int
    budget: Budget
    teaches_evaluator: bool

    def __call__(self, games: range) -> list[int]:
        seed = ((self.seed << 32) + games.start) % (1 << 64)
        numbers = self.budget.until_stopped(range(len(games)))
        kernel = player_of(self.solver).compiled.indexed
        racks = player.sample_racks(
            kernel, terms_of(self.leaves).table, seed, numbers, RACKS_A_TURN
        )
        taught = range(seed, seed + len(games) * self.teaches_evaluator, EVALUATOR_EVERY)
        return [*racks, *sample_games(self.solver, self.leaves, self.budget, taught)]


def _first_guess(rules: Rules) -> Terms:
    """The rule of thumb, with room for the terms of larger sets of tiles."""
    order = min(ORDER, rules.rack_size - 1)
    terms = Terms(rules.alphabet, order, True).table.terms
    known = rule_of_thumb(rules).table.terms[: len(terms)]
    terms[: len(known)] = known
    return Terms(rules.alphabet, order, True, terms)


def _fitted(leaves: Terms, kind: str, tallies: Sequence[int], budget: Budget) -> Terms:
    """Each term is what its samples show beyond the smaller terms within it."""
    counts, sums = tallies[::2], tallies[1::2]
    if not counts[0]:
        return leaves
    table, mean = leaves.table, sums[0] / counts[0]
    terms, shapes = array("i", table.terms), array("i", table.shapes)

    def term(at: int, explained: float, doubt: int) -> int:
        value = (sums[at] - counts[at] * (mean + explained)) / (counts[at] + doubt)
        return max(-MAX_TERM, min(PRECISION * round(value / PRECISION), MAX_TERM))

    if kind == "shapes":
        shapes = array("i", (term(len(terms) + i, 0, SHAPE_DOUBT) for i in range(SHAPE_COUNT)))
    else:
        found: dict[tuple[int, ...], int] = {}
        for tiles in budget.until_stopped(leaves.multisets()):
            within = sum(
                found[part] for n in range(1, len(tiles)) for part in combinations(tiles, n)
            )
            rank = table.rank(list(tiles))
            found[tiles] = terms[rank] = term(rank, within, DOUBT[len(tiles)])
    return Terms(leaves.alphabet, leaves.order, True, terms, shapes)
