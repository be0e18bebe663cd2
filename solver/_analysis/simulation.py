"""Simulation: how candidates fare over the next plies, with the unseen tiles dealt at random."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import inf, sqrt
from operator import mul

from lexicon._pickles import public
from solver._analysis.candidates import MOST_CANDIDATES, Ranked, joined, pool
from solver._analysis.inference import Belief
from solver._engine.equity import Choice
from solver._engine.evaluator import Stakes
from solver._engine.leaves.terms import POINT
from solver._engine.odds import chance, odds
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
CHANCE_WEIGHT = 5  # against thousandths of a point: one percent is worth 50 points

Row = list[tuple[int, int]]
Kernel = Callable[[Simulator, list[int], int, Iterable[int]], list[Row]]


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
    is_dropped: bool = False
    gain: Mean = field(default_factory=Mean)
    chance: Mean = field(default_factory=Mean)
    behind: dict[int, Mean] = field(default_factory=dict)  # each leader, while it led

    @property
    def merit(self) -> float:
        return merit_of(self.gain.value, self.chance.value)

    def result(self, position: Position) -> Candidate:
        move, equity = self.choice.move, self.choice.equity
        if not self.gain.count:  # Stopped before the first deal, so equity is all there is.
            behind = position.scores[1] - position.scores[0] - equity
            guess = 1 - chance(position.rules, behind, position.bag_size)
            return Candidate(move, equity, 0, equity, inf, guess, inf, False)
        return Candidate(
            move,
            equity,
            self.gain.count,
            self.gain.value / POINT,
            self.gain.error / POINT,
            self.chance.value / CERTAIN,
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
    ) -> list[Row]:
        """The same, for the deals that the budget allows, in any order."""
        waiting = iter(deals)
        rows: list[Row] = []

        def work(simulator: Simulator) -> None:
            rows.extend(kernel(simulator, moves, self._seed, waiting))

        budget.run([self._simulator] * budget.threads, work)
        return rows


def simulate(
    player: Player,
    position: Position,
    named: Sequence[Move],
    budget: Budget,
    *,
    iterations: int | None,
    seed: int | None,
    candidates: int,
    plies: int = 2,
    prune: bool = True,
    until_settled: bool = False,
) -> Simulation:
    if iterations is None:
        iterations = DEFAULT_ITERATIONS if budget.seconds_left == inf else MOST_ITERATIONS
    most = check_count("iterations", iterations, 1, MOST_ITERATIONS)
    candidates = check_count("candidates", candidates, 1, MOST_CANDIDATES)
    plies = check_count("plies", plies, 0, MOST_PLIES)
    if seed is not None:
        seed = check_seed(seed)
    # Ranked without its plays, a position gives its best exchange, or else the pass.
    swaps = player.compiled.rank(position, player.leaves.table, 1, plays=False)
    others = [*(each.move for each in swaps if isinstance(each.move, Exchange)), *named]
    choices = joined(player, position, _top(player, position, candidates), others)
    tallies = [_Tally(choice, choice.move in named) for choice in choices]
    dealer = Dealer(player, position, [choice.move for choice in choices], plies, seed)
    done, live = 0, list(range(len(tallies)))

    def so_far() -> Simulation:
        ranked = sorted(tallies, key=lambda tally: (tally.is_dropped, -tally.merit))
        results = tuple(tally.result(position) for tally in ranked)
        return Simulation(results, done, budget.is_stopped and done < most)

    with budget.guard():
        while done < most and not (budget.is_spent if done else budget.is_stopped):
            rows = dealer.rows(live, range(done, min(done + ROUND, most)), budget)
            if not (done or rows):  # However short the time, there is one deal to report.
                rows = dealer.rows(live, range(1), budget.limited(inf))
            _count(tallies, live, rows, prune=prune)
            done += len(rows)
            live = [i for i in live if not tallies[i].is_dropped]
            budget.report(so_far)
            if until_settled and len(live) == 1:
                break
    return so_far()


def _top(player: Player, position: Position, count: int) -> list[Choice]:
    """The best by equity, less the opening plays down that only mirror those across."""
    layout, (row, col) = position.rules.layout, position.rules.start
    columns = tuple(map("".join, zip(*layout, strict=True)))
    if not (position.board.is_empty and row == col and layout == columns):
        return player.rank(position, limit=count)
    both = player.rank(position, limit=2 * count)
    return [c for c in both if not (isinstance(c.move, Play) and c.move.is_down)][:count]


def _count(
    tallies: Sequence[_Tally], live: Sequence[int], rows: Sequence[Row], *, prune: bool
) -> None:
    merits = {}
    for index, column in zip(live, zip(*rows, strict=True), strict=False):
        gains, chances = zip(*column, strict=True)
        tallies[index].gain.add(gains)
        tallies[index].chance.add(chances)
        merits[index] = [CHANCE_WEIGHT * won + gain for gain, won in column]
    if not (prune and rows):
        return
    leader = max(live, key=lambda index: tallies[index].merit)
    for index in live:
        tally = tallies[index]
        gap = tally.behind.setdefault(leader, Mean())
        gap.add(list(map(int.__sub__, merits[leader], merits[index])))
        # The gap in all iterations, against its noise as seen while this leader led.
        noise = gap.error * sqrt(gap.count / tally.gain.count)
        is_hopeless = tallies[leader].merit - tally.merit > HOPELESS * noise
        tally.is_dropped = is_hopeless and len(rows) == ROUND and not tally.is_named
