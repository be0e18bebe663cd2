"""Simulation: how candidates fare over the next plies, with the unseen tiles dealt at random."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf, sqrt
from operator import mul
from statistics import fmean
from typing import Any

from lexicon._pickles import public
from solver._analysis.candidates import MOST_CANDIDATES, Ranked, joined, pool
from solver._analysis.inference import Belief
from solver._engine.equity import Choice
from solver._engine.evaluator import Stakes
from solver._engine.leaves.terms import POINT
from solver._engine.odds import odds, slope
from solver._engine.player import Player
from solver._kernels.ahead.simulation import CERTAIN, Simulator
from solver._model.move import Exchange, Move, Play
from solver._model.position import Position
from solver._support.budget import Budget
from solver._support.errors import check_count, check_seed

DEFAULT_ITERATIONS = 1000
MOST_ITERATIONS = 10**9
MOST_PLIES = 100
# Candidates are dropped only between rounds, which are the same on any number of threads.
ROUND = 64
HOPELESS = 3.0  # standard errors behind the leader, on the same deals
QUICK_ROUND = 16  # with priors
PRIOR_DEALS = 100  # A prior counts as this many deals.
CHANCE_WEIGHT = 5  # against thousandths of a point: one percent is worth 50 points

Row = list[tuple[int, int]]
Kernel = Callable[[Simulator, list[int], int, Iterable[int]], list[Any]]


@public
@dataclass(frozen=True)
class Candidate:
    """How a move fared. `spread` is the mover's mean gain; each error is one standard error."""

    move: Move
    equity: float
    iterations: int
    spread: float
    spread_error: float
    win_chance: float
    win_chance_error: float
    is_dropped: bool

    def __str__(self) -> str:
        return str(self.move)


@public
@dataclass(frozen=True)
class Simulation(Ranked[Candidate]):
    """The candidates, best first. It can be indexed and iterated as they can."""

    candidates: tuple[Candidate, ...]
    iterations: int
    was_interrupted: bool = False


@dataclass
class Mean:
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, values: Sequence[int]) -> None:
        self.count += len(values)
        self.total += sum(values)
        self.squares += sum(map(mul, values, values))

    @property
    def value(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def error(self) -> float:
        n = self.count
        return sqrt((n * self.squares - self.total**2) / (n * n * (n - 1))) if n > 1 else inf


@dataclass
class _Tally:
    choice: Choice
    is_named: bool
    prior: float | None  # what it was thought to be worth beforehand, in points
    is_dropped: bool = False
    gain: Mean = field(default_factory=Mean)
    chance: Mean = field(default_factory=Mean)
    behind: dict[int, Mean] = field(default_factory=dict)  # each leader, while it led

    @property
    def merit(self) -> float:
        return merit_of(self.gain.value, self.chance.value)

    @property
    def trust(self) -> float:
        """The share of its value that comes from the playouts, and not from its prior."""
        return 1.0 if self.prior is None else self.gain.count / (self.gain.count + PRIOR_DEALS)

    def result(self, position: Position, shift: float) -> Candidate:
        """`shift` is in points."""
        move, equity = self.choice.move, self.choice.equity
        if not self.gain.count:  # Stopped before the first deal, so equity is all there is.
            guess = Stakes.of(position, equity if self.prior is None else self.prior).chance
            return Candidate(move, equity, 0, equity, inf, guess, inf, False)
        won = self.chance.value / CERTAIN
        return Candidate(
            move,
            equity,
            self.gain.count,
            self.gain.value / POINT + shift,
            self.gain.error / POINT,
            min(
                max(won + shift * slope(position.rules, position.bag_size) * won * (1 - won), 0), 1
            ),
            self.chance.error / CERTAIN,
            self.is_dropped,
        )


def merit_of(gain: float, chance: float) -> float:
    """Mostly the chance of winning. Spread decides when the game is all but won or lost."""
    return CHANCE_WEIGHT * chance + gain


def merit_per_point(stakes: Stakes) -> float:
    return merit_of(POINT, CERTAIN * stakes.slope)


class Dealer:
    """Plays out some moves on numbered deals. A move need not be in the lexicon."""

    def __init__(
        self,
        player: Player,
        position: Position,
        moves: list[Move],
        plies: int,
        seed: int | None,
        belief: Belief | None = None,
    ) -> None:
        self._seed = int.from_bytes(os.urandom(8)) if seed is None else seed % (1 << 64)
        tiles = list(pool(position, "simulation").elements())
        engine, leaves = player.compiled.indexed, player.leaves.table
        kept = (belief or Belief(None, position)).for_dealing
        self._simulator = Simulator(
            engine, leaves, position, tiles, moves, plies, odds(player.rules), *kept
        )

    def run(self, moves: list[int], deals: range) -> list[Row]:
        """For each deal, the gain and the chance of those moves."""
        return self._simulator.run(moves, self._seed, deals)

    def rows(
        self, moves: list[int], deals: range, budget: Budget, kernel: Kernel = Simulator.run
    ) -> list[Any]:
        """The same or another kernel's rows, for the deals that the budget allows, in any order."""
        waiting = iter(deals)
        rows: list[Any] = []

        def work(simulator: Simulator) -> None:
            rows.extend(kernel(simulator, moves, self._seed, waiting))

        budget.run([self._simulator] * budget.threads, work)
        return rows


def simulate(
    player: Player,
    belief: Belief,
    named: Sequence[Move],
    budget: Budget,
    *,
    iterations: int | None,
    seed: int | None,
    candidates: int,
    plies: int = 2,
    prune: bool = True,
    priors: Mapping[Choice, float] | None = None,
) -> Simulation:
    """With `priors`, those are the candidates, and it ends once only one is left."""
    if iterations is None:
        iterations = DEFAULT_ITERATIONS if budget.seconds_left == inf else MOST_ITERATIONS
    most = check_count("iterations", iterations, 1, MOST_ITERATIONS)
    candidates = check_count("candidates", candidates, 1, MOST_CANDIDATES)
    plies = check_count("plies", plies, 0, MOST_PLIES)
    if seed is not None:
        seed = check_seed(seed)
    position = belief.position
    choices = list(priors) if priors else field_of(player, position, candidates, named)
    tallies = [_Tally(each, each.move in named, (priors or {}).get(each)) for each in choices]
    dealer = Dealer(player, position, [choice.move for choice in choices], plies, seed, belief)
    per_point = merit_per_point(Stakes.of(position, choices[0].equity))
    done, live = 0, list(range(len(tallies)))
    size = QUICK_ROUND if priors else ROUND

    def so_far() -> Simulation:
        shifts = _shifts(tallies, per_point)
        ranked = sorted(
            zip(tallies, shifts, strict=True),
            key=lambda each: (each[0].is_dropped, -each[0].merit - per_point * each[1]),
        )
        results = tuple(tally.result(position, shift) for tally, shift in ranked)
        return Simulation(results, done, budget.is_stopped and done < most)

    with budget.guard():
        while done < most and not (budget.is_spent if done else budget.is_stopped):
            rows = dealer.rows(live, range(done, min(done + size, most)), budget)
            if not (done or rows or priors):  # However short the time, there is a deal to report.
                rows = dealer.rows(live, range(1), budget.limited(inf))
            if not rows:
                break
            merits = _count(tallies, live, rows)
            if prune and len(rows) == size:
                _drop(tallies, merits, per_point)
            done += len(rows)
            live = [i for i in live if not tallies[i].is_dropped]
            budget.report(so_far, sparingly=bool(priors))
            if priors and len(live) == 1:
                break
    return so_far()


def field_of(player: Player, position: Position, count: int, named: Sequence[Move]) -> list[Choice]:
    """The best by equity, the best exchange and the named moves."""
    # Ranked without its plays, a position gives its best exchange, or else the pass.
    swaps = player.compiled.rank(position, player.leaves.table, 1, plays=False)
    others = [*(each.move for each in swaps if isinstance(each.move, Exchange)), *named]
    return joined(player, position, _top(player, position, count), others)


def _top(player: Player, position: Position, count: int) -> list[Choice]:
    """The best by equity, less the opening plays down that only mirror those across."""
    layout, (row, col) = position.rules.layout, position.rules.start
    columns = tuple(map("".join, zip(*layout, strict=True)))
    if not (position.board.is_empty and row == col and layout == columns):
        return player.rank(position, limit=count)
    both = player.rank(position, limit=2 * count)
    return [c for c in both if not (isinstance(c.move, Play) and c.move.is_down)][:count]


def _count(
    tallies: Sequence[_Tally], live: Sequence[int], rows: Sequence[Row]
) -> dict[int, list[int]]:
    """Add up a round, and give each live candidate's merit on each deal."""
    merits = {}
    for index, column in zip(live, zip(*rows, strict=True), strict=True):
        gains, chances = zip(*column, strict=True)
        tallies[index].gain.add(gains)
        tallies[index].chance.add(chances)
        merits[index] = [CHANCE_WEIGHT * won + gain for gain, won in column]
    return merits


def _shifts(tallies: Sequence[_Tally], per_point: float) -> list[float]:
    """How many points each result is moved towards its prior: the more, the fewer its deals."""
    if tallies[0].prior is None:
        return [0.0] * len(tallies)
    gaps = [(each.prior or 0) - each.merit / per_point for each in tallies]
    usual = fmean(gap for gap, each in zip(gaps, tallies, strict=True) if not each.is_dropped)
    return [(gap - usual) * (1 - each.trust) for gap, each in zip(gaps, tallies, strict=True)]


def _drop(tallies: Sequence[_Tally], merits: Mapping[int, list[int]], per_point: float) -> None:
    shifts = _shifts(tallies, per_point)
    values = {index: tallies[index].merit + per_point * shifts[index] for index in merits}
    leader = max(values, key=values.__getitem__)
    for index in merits:
        tally = tallies[index]
        gap = tally.behind.setdefault(leader, Mean())
        gap.add(list(map(int.__sub__, merits[leader], merits[index])))
        # The gap in all iterations, against its noise as seen while this leader led.
        noise = gap.error * sqrt(tally.trust * gap.count / tally.gain.count)
        tally.is_dropped = values[leader] - values[index] > HOPELESS * noise and not tally.is_named
