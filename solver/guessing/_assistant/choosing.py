"""Putting the guesses in order, for one board or several. The work is counted, never timed."""

import random
from array import array
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from solver._support.budget import Budget
from solver.guessing._kernels.boards import rate_boards
from solver.guessing._kernels.rating import FORECAST
from solver.guessing._kernels.search import MAX_GUESSES, UNBOUNDED, Search
from solver.guessing._puzzle import Metric, Puzzle
from solver.guessing._search import MANY_REPLIES, ranked

Chances = Mapping[Any, float]
"""Likeliest first."""

MOST_PAIRS = 20_000_000  # of a guess and a target, beyond which the least likely targets wait
MOST_GUESSES = 20_000
NEGLIGIBLE = 1e-4  # a chance that is left out of the search
LOOK_AHEAD_PAIRS = 16_000_000
MOST_TRIED = 16
LOSS = 6  # A lost game counts as so many more guesses.
PER_BIT, PER_MISS = 0.3, 0.3  # in guesses
SURE = 0.75  # a chance at which a board is solved before anything else


def by_metric(game: Puzzle, chances: Chances, guesses: Sequence[Any], metric: Metric) -> list[Any]:
    weights = tuple(map(game.weight_of.__getitem__, chances)) if game.weights else None
    puzzle = _narrowed(game, list(chances), guesses, weights)
    return [puzzle.guesses[index] for index in ranked(puzzle, puzzle.table(Budget()), metric)]


def by_looking_ahead(
    game: Puzzle,
    chances: Chances,
    guesses: Sequence[Any],
    turns: int | None,
    avoided: Collection[Any],
) -> list[Any]:
    """The most promising are played out, for the fewest guesses and the fewest losses."""
    puzzle = _likeliest(game, chances, guesses)
    table, loss = puzzle.table(Budget()), LOSS if turns else 0
    turns = min(turns or MAX_GUESSES, MAX_GUESSES)
    search = Search(table, FORECAST, game.mode, turns, array("I"), puzzle.units, None, loss)
    # With few replies a game lasts long, and so costs more to play out.
    pairs = table.target_count * table.guess_count * (1 if table.branching >= MANY_REPLIES else 4)
    tried = min(LOOK_AHEAD_PAIRS // pairs, MOST_TRIED)

    def work(search: Search) -> list[int]:
        found = [i for i, _ in search.openers(lists_all=True) if puzzle.guesses[i] not in avoided]
        if tried > 1:
            found[:tried] = sorted(found[:tried], key=lambda i: search.total(i, UNBOUNDED))
        return found

    # On a thread, to let Ctrl-C through.
    return [puzzle.guesses[i] for found in Budget().run([search], work) or () for i in found]


def for_boards(
    game: Puzzle, boards: Sequence[Chances], guesses: Sequence[Any], turns: int | None
) -> list[Any]:
    """A guess that solves a board is never wasted, so one that nearly surely does comes first."""
    # A word's chances on two boards differ by a factor, so one weight serves both.
    crowd = len(guesses) * len({tuple(board) for board in boards})
    likely = {word for board in boards for word in _most_of(board, crowd)}
    targets = sorted((t for t in game.targets if t in likely), key=lambda t: -game.weight_of[t])
    puzzle = _narrowed(game, targets, guesses, tuple(map(game.weight_of.__getitem__, targets)))
    members = Counter(tuple(i for i, t in enumerate(targets) if t in board) for board in boards)
    units = puzzle.units or [1] * len(targets)
    ratings = rate_boards(puzzle.table(Budget()), units, members, PER_BIT, PER_MISS)
    needs_a_win = turns is not None and turns <= len(boards)

    def rank(index: int) -> tuple[float, float]:
        word = puzzle.guesses[index]
        chance = max(board.get(word, 0) for board in boards) if index < len(targets) else 0
        return -(chance if needs_a_win else chance >= SURE), ratings[index]

    return [puzzle.guesses[index] for index in sorted(range(len(ratings)), key=rank)]


def _likeliest(game: Puzzle, chances: Chances, guesses: Sequence[Any]) -> Puzzle:
    if len(guesses) > MOST_GUESSES:
        guesses = random.Random(0).sample(guesses, MOST_GUESSES)
    targets = _most_of(chances, len(guesses))
    return _narrowed(game, targets, guesses, tuple(map(chances.__getitem__, targets)))


def _most_of(chances: Chances, guess_count: int) -> list[Any]:
    """The targets that matter. Among equals they are drawn by lot, since lists are in order."""
    least = NEGLIGIBLE * next(iter(chances.values()))
    targets = [target for target, chance in chances.items() if chance >= least]
    room = max(1, MOST_PAIRS // max(guess_count, min(len(targets), MOST_GUESSES)))
    if len(targets) > room:
        random.Random(0).shuffle(targets)
        targets.sort(key=lambda target: -chances[target])
    return targets[:room]


def _narrowed(
    game: Puzzle, targets: Sequence[Any], guesses: Sequence[Any], weights: tuple[float, ...] | None
) -> Puzzle:
    allowed = tuple(dict.fromkeys([*targets, *guesses]))
    weights = weights if weights and any(weights) else None
    return replace(game, targets=tuple(targets), guesses=allowed, weights=weights)
