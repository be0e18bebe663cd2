"""Reviewing many games, and summing up each player over them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, fields
from functools import cached_property
from threading import Event
from typing import Any

from lexicon._pickles import public
from solver._model.record import Record
from solver._model.table import Columns, Tabular, columns_of
from solver._reviews.review import PlayerReview, Review, check_arguments, review
from solver._solver import Solver
from solver._support.budget import Budget
from solver._support.errors import SolverError, quoted
from solver._support.workers import run_chunks


@public
@dataclass(frozen=True, repr=False)
class Reviews(Tabular):
    """A `Review` for each game, in the order given. `table` gives a row for each player."""

    games: tuple[Review, ...]
    was_interrupted: bool = False

    @cached_property
    def players(self) -> tuple[PlayerReview, ...]:
        """Each name's sums over all of its games, those with the most games first."""
        by_name = defaultdict(list)
        for game in self.games:
            for player in game.players:
                by_name[player.name].append(player)
        counts = [each.name for each in fields(PlayerReview) if each.name != "name"]
        sums = (
            PlayerReview(name=name, **{n: sum(getattr(each, n) for each in games) for n in counts})
            for name, games in by_name.items()
        )
        return tuple(sorted(sums, key=lambda each: -each.games))

    def _columns(self) -> Columns:
        return columns_of(self.players, PlayerReview)

    def __repr__(self) -> str:
        return f"<Reviews of {len(self.games)} games>"


@public
def review_games(
    solver: Solver,
    records: Iterable[Record],
    *,
    iterations: int = 500,
    seconds: float = 2.0,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[Review], object] | None = None,
    stop: Event | None = None,
) -> Reviews:
    """`review` each game: one after another on all cores, or one for each worker of `executor`.

    `progress` gets each review. Once `stop` is set, the result has the games that were finished.
    """
    if not isinstance(records, Iterable) or isinstance(records, str):
        raise SolverError(f"records must be a list of them, not {quoted(records)}")
    games, budget = list(records), Budget(stop=stop, progress=progress)
    for record in games:  # before any long work
        check_arguments(solver, record, iterations, seconds, seed)
    options = {"iterations": iterations, "seconds": seconds, "seed": seed}
    work = _Reviewer(solver, options | {"jobs": None if executor is None else 1}, stop)
    found: list[Review] = []
    with closing(run_chunks(work, games, executor, budget)) as finished:
        for each in finished:
            if not each.was_interrupted:
                found.append(each)
                budget.report(lambda: found[-1])
    return Reviews(tuple(found), len(found) < len(games))


@dataclass(frozen=True)
class _Reviewer:
    solver: Solver
    options: dict[str, Any]
    stop: Event | None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"stop": None}  # which another process could not see

    def __call__(self, record: Record) -> Review:
        return review(self.solver, record, **self.options, stop=self.stop)
