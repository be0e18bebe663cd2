"""Simulation: how candidates fare over the next plies, with the unseen tiles dealt at random."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from math import inf, sqrt
from operator import mul

from lexicon._pickles import public
from solver._analysis.endgame import deadline_after, other_rack
from solver._engine.equity import Choice, choice_of
from solver._engine.leaves.terms import POINT
from solver._engine.odds import odds
from solver._engine.player import Player
from solver._kernels.simulation import CERTAIN, Simulator
from solver._model.move import Exchange, Move, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._support.errors import IllegalMoveError, SolverError, check_seed, quoted

DEFAULT_ITERATIONS = 1000
MOST_ITERATIONS = 10**9
MOST_CANDIDATES = 1000
MOST_PLIES = 100
# Candidates are dropped only between rounds, which are the same on any number of threads.
ROUND = 64
TASK = 2
HOPELESS = 3.0  # standard errors behind the leader, on the same deals
CHANCE_WEIGHT = 5  # against thousandths of a point: one percent is worth 50 points

Row = list[tuple[int, int]]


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
class Simulation:
    """The candidates, best first. It can be indexed and iterated as they can."""

    candidates: tuple[Candidate, ...]
    iterations: int
    was_interrupted: bool = False

    def __iter__(self) -> Iterator[Candidate]:
        return iter(self.candidates)

    def __len__(self) -> int:
        return len(self.candidates)

    def __getitem__(self, index: int) -> Candidate:
        return self.candidates[index]


@dataclass
class _Mean:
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
    gain: _Mean = field(default_factory=_Mean)
    chance: _Mean = field(default_factory=_Mean)
    behind: dict[int, _Mean] = field(default_factory=dict)  # each leader, while it led

    @property
    def merit(self) -> float:
        """Mostly the chance of winning. Spread decides when the game is all but won or lost."""
        return CHANCE_WEIGHT * self.chance.value + self.gain.value

    def result(self) -> Candidate:
        return Candidate(
            self.choice.move,
            self.choice.equity,
            self.gain.count,
            self.gain.value / POINT,
            self.gain.error / POINT,
            self.chance.value / CERTAIN,
            self.chance.error / CERTAIN,
            self.is_dropped,
        )


def simulate(
    player: Player,
    position: Position,
    *,
    iterations: int | None,
    seconds: float | None,
    seed: int | None,
    candidates: int,
    moves: Iterable[Move | str],
    plies: int,
    prune: bool,
    jobs: int | None,
    progress: Callable[[Simulation], object] | None,
    stop_when_settled: bool = False,
) -> Simulation:
    deadline = deadline_after(seconds)
    if iterations is None:
        iterations = DEFAULT_ITERATIONS if seconds is None else MOST_ITERATIONS
    _check_count("iterations", iterations, 1, MOST_ITERATIONS)
    _check_count("candidates", candidates, 1, MOST_CANDIDATES)
    _check_count("plies", plies, 0, MOST_PLIES)
    _check_count("jobs", 1 if jobs is None else jobs, 1, 1024)
    if seed is not None:
        check_seed(seed)
    deals = int.from_bytes(os.urandom(8)) if seed is None else seed % (1 << 64)
    pool = _pool(position)
    tallies = _chosen(player, position, candidates, moves)
    simulator = Simulator(
        player.compiled.indexed,
        player.leaves.table,
        position,
        pool,
        [tally.choice.move for tally in tallies],
        plies,
        odds(player.rules),
    )
    done, live = 0, list(range(len(tallies)))

    def task(start: int) -> list[Row]:
        # The first task always runs, so that there is something to report.
        is_late = start > 0 and time.monotonic() > deadline
        return [] if is_late else simulator.run(live, deals, range(start, min(start + TASK, stop)))

    threads = ThreadPoolExecutor(jobs or os.cpu_count())
    share = map if jobs == 1 else threads.map
    try:
        while done < iterations and not (done and time.monotonic() > deadline):
            stop = min(done + ROUND, iterations)
            rows = [row for some in share(task, range(done, stop, TASK)) for row in some]
            _count(tallies, live, rows, prune=prune)
            done += len(rows)
            live = [i for i in live if not tallies[i].is_dropped]
            if progress is not None:
                progress(_result(tallies))
            if stop_when_settled and len(live) == 1:
                break
    except KeyboardInterrupt:
        if not done:
            raise
        return _result(tallies, was_interrupted=True)
    finally:
        threads.shutdown(cancel_futures=True)
    return _result(tallies)


def _check_count(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise SolverError(f"{name} must be from {low} to {high:,}, not {quoted(value)}")


def _pool(position: Position) -> list[str]:
    """The tiles to deal: the unseen ones, less those known to be on the other rack."""
    if len(position.scores) != 2:
        raise SolverError(f"simulation needs two players, not {len(position.scores)}")
    unseen, known = Counter(position.unseen), Counter(position.other_racks[0])
    if position.bag_size and len(position.rack) < position.rules.rack_size:
        raise SolverError(
            f"simulation needs the whole rack, not just {position.rack}"
            if position.rack
            else "simulation needs the whole rack, and this one is empty"
        )
    if strays := known - unseen:
        raise SolverError(f"the other rack has {Rack(strays.elements())}, which cannot be unseen")
    if not position.bag_size:
        other_rack(position)
    return list((unseen - known).elements())


def _chosen(
    player: Player, position: Position, count: int, moves: Iterable[Move | str]
) -> list[_Tally]:
    """The top choices, the best exchange, and the moves that were named."""
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise SolverError(f"moves must be a list of moves, not {quoted(moves)}")
    named = list(dict.fromkeys(player.check(position.board, m, position.rack) for m in moves))
    _check_count("the number of named moves", len(named), 0, MOST_CANDIDATES)
    for move in named:
        if isinstance(move, Exchange) and not position.can_exchange(len(move.tiles)):
            raise IllegalMoveError(f"the bag holds only {position.bag_size}, too few for {move}")
    top = _top(player, position, count)
    exchanges = player.compiled.rank(position, player.leaves.table, 1, plays=False)
    others = [move for move, _ in exchanges if isinstance(move, Exchange)] + named
    choices = {choice.move: choice for choice in top}
    choices |= {m: choice_of(position, m, player.leaves) for m in others if m not in choices}
    return [_Tally(choice, move in named) for move, choice in choices.items()]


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
        merits[index] = [CHANCE_WEIGHT * chance + gain for gain, chance in column]
    if not (prune and rows):
        return
    leader = max(live, key=lambda index: tallies[index].merit)
    for index in live:
        tally = tallies[index]
        gap = tally.behind.setdefault(leader, _Mean())
        gap.add(list(map(int.__sub__, merits[leader], merits[index])))
        # The gap in all iterations, against its noise as seen while this leader led.
        noise = gap.error * sqrt(gap.count / tally.gain.count)
        is_hopeless = tallies[leader].merit - tally.merit > HOPELESS * noise
        tally.is_dropped = is_hopeless and len(rows) == ROUND and not tally.is_named


def _result(tallies: Sequence[_Tally], *, was_interrupted: bool = False) -> Simulation:
    ranked = sorted(tallies, key=lambda tally: (tally.is_dropped, -tally.merit))
    iterations = max(tally.gain.count for tally in tallies)
    return Simulation(tuple(tally.result() for tally in ranked), iterations, was_interrupted)
