"""Inference: what the other player kept, judged by the move that they chose.

A leave is as likely as it is to be drawn, times the chance that a player who held it would make
that move. That chance falls with the equity that the move gives up, but never to nothing.
"""

from __future__ import annotations

from array import array
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import accumulate, combinations
from math import comb, exp, prod
from random import Random
from statistics import fmean
from typing import NamedTuple

from lexicon._pickles import public
from solver._analysis.candidates import coded, count_multisets, multisets, tiles_of
from solver._engine.leaves.terms import POINT
from solver._engine.player import Player
from solver._kernels.ahead.hindsight import shortfalls
from solver._model.move import Play
from solver._model.position import Position
from solver._model.rack import Rack, in_order
from solver._model.record import Record, rack_sizes
from solver._model.table import Columns, Tabular
from solver._model.turns import TURN_KINDS
from solver._support.budget import Budget, Flag
from solver._support.errors import SolverError, check_count, check_seed, check_type

# Kinds of player, each with its share and the points that it gives up as a rule: one who goes by
# equity, one who also sees the board, one who misses words, and one who may do anything.
PLAYERS = (0.55, 0.7), (0.35, 4.0), (0.09, 14.0)
ANYTHING = 0.003
# An exchange seldom keeps much worse tiles than it could, even from one who misses words.
CARELESS, USUAL_REGRET = 0.02, 1.5
MOST_LEAVES = 30_000  # to weigh one by one
SAMPLED = 1 / 3  # of that many, where there are more
LARGE_RACK = 8  # From here on a rack takes a hundred times as long to weigh.
CHUNK = 32
THIN = 8  # With this few sampled leaves, a guess from their single tiles counts as much as they do.


@public
@dataclass(frozen=True, repr=False)
class Inference(Tabular):
    """What the other player kept after their last turn, as the mover of `position` can judge it.

    They kept `size` tiles, among them the `known` ones, and drew the rest of their rack since.
    With `is_complete` every possible leave was weighed, and otherwise a random sample of them.
    """

    position: Position
    size: int
    is_complete: bool
    was_interrupted: bool = False
    # For each leave, less the known tiles: its weight as a draw, and how well it explains the move.
    _weighed: dict[bytes, tuple[float, float]] = field(default_factory=dict)

    @property
    def known(self) -> Rack:
        """The tiles that a withdrawn play showed."""
        return self.position.other_racks[0]

    def chance(self, tiles: str | Iterable[str]) -> float:
        """The chance that they kept all of these tiles, and perhaps others."""
        wanted = self._unknown(tiles)
        return min(self._prior(wanted) * self._lift(wanted), 1.0)

    def prior(self, tiles: str | Iterable[str]) -> float:
        """The same chance, had their move told nothing."""
        return self._prior(self._unknown(tiles))

    def leaves(self, limit: int = 10) -> list[tuple[Rack, float]]:
        """The likeliest whole leaves, each with its chance."""
        limit, rules = check_count("limit", limit, 0), self.position.rules
        ranked = sorted(self._weighed, key=lambda leave: -prod(self._weighed[leave]))
        racks = [in_order([*self.known, *tiles_of(each, rules)], rules) for each in ranked[:limit]]
        return sorted(((each, self.chance(each)) for each in racks), key=lambda pair: -pair[1])

    def _columns(self) -> Columns:
        tiles = list(dict.fromkeys(self.position.unseen))
        return {
            "tile": tiles.copy,
            "chance": lambda: [self.chance([tile]) for tile in tiles],
            "prior": lambda: [self.prior([tile]) for tile in tiles],
        }

    def __repr__(self) -> str:
        return f"<Inference of {self.size} tiles kept>"

    def _unknown(self, tiles: str | Iterable[str]) -> bytes:
        rules = self.position.rules
        return coded((Counter(Rack.parse(tiles, rules)) - Counter(self.known)).elements(), rules)

    @cached_property
    def _pool(self) -> Counter[int]:
        return _pool_of(self.position)

    def _prior(self, wanted: bytes) -> float:
        """Count the draws by how many tiles they take of each wanted kind in turn."""
        size, others = self.size - len(self.known), self._pool.total()
        ways = {0: 1}
        for tile, least in Counter(wanted).items():
            copies, earlier, ways = self._pool[tile], ways, Counter[int]()
            others -= copies
            for taken, count in earlier.items():
                for more in range(least, min(copies, size - taken) + 1):
                    ways[taken + more] += count * comb(copies, more)
        fitting = sum(count * comb(others, size - taken) for taken, count in ways.items())
        return fitting / comb(self._pool.total(), size)

    @cached_property
    def _mean_fit(self) -> float:
        draws = sum(weight for weight, _ in self._weighed.values())
        return sum(map(prod, self._weighed.values())) / draws if draws else 1.0

    def _lift(self, wanted: bytes) -> float:
        """How much better than most the leaves with these tiles explain the move."""
        leaves: Iterable[bytes] = self._weighed
        for tile, least in Counter(wanted).items():
            leaves = [leave for leave in leaves if leave.count(tile) >= least]
        found = [self._weighed[leave] for leave in leaves]
        draws, fit = sum(weight for weight, _ in found), sum(map(prod, found)) / self._mean_fit
        if self.is_complete or not wanted:
            return fit / draws if draws else 1.0
        guess = prod(self._lifts[tile] for tile in wanted) if len(wanted) > 1 else 1.0
        return (fit + THIN * guess) / (draws + THIN)

    @cached_property
    def _lifts(self) -> dict[int, float]:
        return defaultdict(float, {tile: self._lift(bytes([tile])) for tile in self._pool})


class Belief:
    """An inference, put to use on a position with the same board."""

    def __init__(self, inference: Inference | None, position: Position) -> None:
        self.position, self.size, self._weighed = position, 0, dict[bytes, tuple[float, float]]()
        if inference is None:
            return
        check_type(inference, Inference, "the inference", ": solver.infer makes one")
        if inference.position.board != position.board or len(position.scores) != 2:
            raise SolverError("the inference is for another turn, or another game")
        if Counter(position.other_racks[0]) - Counter(inference.known):
            raise SolverError("give either an inference or the tiles on the other rack, not both")
        self.position = replace(position, other_racks=(inference.known,))
        self._weighed, self._mean_fit = inference._weighed, inference._mean_fit
        if (pool := _pool_of(self.position)) != inference._pool:  # The record lacked our rack.
            shares = ((k, _ways(k, pool) / _ways(k, inference._pool)) for k in self._weighed)
            old = self._weighed
            self._weighed = {k: (old[k][0] * share, old[k][1]) for k, share in shares if share}
        self.size = len(next(iter(self._weighed), b""))

    @cached_property
    def for_dealing(self) -> tuple[bytes, array[float]]:
        """The leaves, and the running total of their chances."""
        return b"".join(self._weighed), array("d", accumulate(map(prod, self._weighed.values())))

    def racks(self, random: Random) -> Iterator[Rack]:
        """The other rack, dealt again and again."""
        position, (leaves, shares) = self.position, self.for_dealing
        tiles, known = bytes(_pool_of(position).elements()), position.other_racks[0]
        while True:
            at = self.size * bisect(shares, random.random() * shares[-1]) if shares else 0
            kept, rest = leaves[at : at + self.size], bytearray(tiles)
            for tile in kept:
                rest.remove(tile)
            drawn = random.sample(rest, position.rules.rack_size - len(known) - len(kept))
            yield in_order([*known, *tiles_of([*kept, *drawn], position.rules)], position.rules)

    def fit_of(self, rack: bytes) -> float:
        """How well the unknown part of a whole rack explains the move, whichever were kept."""
        if not self.size:
            return 1.0
        unknown, leaves = (0, self._mean_fit), map(bytes, combinations(rack, self.size))
        return fmean(self._weighed.get(leave, unknown)[1] for leave in leaves)


def infer(
    player: Player,
    record: Record,
    turn: int | None,
    budget: Budget,
    *,
    seed: int,
    most: int = MOST_LEAVES,
) -> Inference:
    check_type(record, Record, "the record", ": gcg.load reads one, and a Game has .record")
    if len(record.players) != 2:
        raise SolverError(f"inference needs two players, not {len(record.players)}")
    turn, seed = len(record.turns) + 1 if turn is None else turn, check_seed(seed)
    position = record.position(turn)
    player.check_position(position)
    rules, pool, known = record.rules, _pool_of(position), position.other_racks[0]
    if (evidence := _evidence(record, turn)) is None:
        return Inference(position, len(known), True)
    before, play, spent, is_withdrawn, kept = evidence
    size = max(min(kept, len(position.unseen)), len(known))
    if not spent or size == len(known):
        return Inference(position, size, True)
    gone = coded(play.spent, rules) if play else b""
    sure = Counter(coded(known, rules)) - Counter(gone if is_withdrawn else b"")
    swapped = 0 if play else min(spent, pool.total() - size + len(known))
    most //= 1 if rules.rack_size < LARGE_RACK else 100
    draws, is_whole = _draws(pool, size - len(known), swapped, most, Random(seed))
    engine, table = player.compiled.indexed, player.leaves.table
    waiting = iter([draws[at : at + CHUNK] for at in range(0, len(draws), CHUNK)])
    fits: dict[tuple[bytes, bytes], float] = {}
    late = 1 + rules.rack_size / (before.bag_size + 1)  # Equity matters less near the end.

    @cache
    def worth(leave: tuple[int, ...]) -> float:
        return player.leaves.value(Rack(tiles_of(leave, rules))) / POINT

    def fit_of(kept: bytes, out: bytes, lost: float) -> float:
        if play:
            return _fit(lost / late)
        # Whether to exchange so many tiles is one choice, and which to keep is another.
        best = max(map(worth, combinations(sorted(kept + out), len(kept))))
        regret = best - worth(tuple(sorted(kept)))
        return _fit(max(lost - regret, 0) / late) * (CARELESS + exp(-regret / USUAL_REGRET))

    def work(flag: Flag) -> None:
        while not flag.is_stopped and (chunk := next(waiting, None)):
            racks = [(leave + bytes(sure.elements()), gone or out) for leave, out, _ in chunk]
            losses = shortfalls(engine, table, before, play, racks)
            for each, rack, lost in zip(chunk, racks, losses, strict=True):
                fits[each[:2]] = fit_of(*rack, lost / POINT)

    def so_far() -> Inference:
        done, sums = dict(fits), defaultdict[bytes, list[float]](lambda: [0, 0])
        is_complete = is_whole and len(done) == len(draws)
        # A sample's weights count its leaves. Those of a list that was cut short are made to.
        scale = len(draws) / sum(each[2] for each in draws) if is_whole else 1
        for leave, out, weight in draws:
            if (leave, out) in done:
                sums[leave][0] += scale * weight
                sums[leave][1] += scale * weight * done[leave, out]
        weighed = {leave: (weight, fit / weight) for leave, (weight, fit) in sums.items()}
        return Inference(
            position, size, is_complete, len(done) < len(draws) and budget.is_stopped, weighed
        )

    budget.run([Flag() for _ in range(budget.threads)], work, so_far)
    return so_far()


class _Evidence(NamedTuple):
    """The other player's last turn, as the mover saw it."""

    before: Position
    play: Play | None
    spent: int
    is_withdrawn: bool
    kept: int


def _evidence(record: Record, turn: int) -> _Evidence | None:
    indexes = [at for at, event in enumerate(record.events) if event.kind in TURN_KINDS]
    movers, sizes = [each.player for each in record.turns], rack_sizes(record)
    if turn > len(movers) and (
        any(each.kind in ("going_out", "rack_penalty") for each in record.events)
        or not all(sizes[-1])
    ):
        raise SolverError(f"the game is over: choose one of its {len(movers)} turns")
    if turn == 1 or movers[turn - 2 : turn - 1] == movers[turn - 1 : turn]:
        return None
    event, following = record.turns[turn - 2], record.events[indexes[turn - 2] + 1 :][:1]
    play = event.move if isinstance(event.move, Play) else None
    # The record may show their rack, but the mover could not see it.
    before = replace(record.position(turn - 1), rack=Rack(play.spent if play else ()))
    spent = len(event.move.spent) if event.move else event.count
    is_withdrawn = any(each.kind == "withdrawn" for each in following)
    kept = sizes[turn - 2][event.player] - (0 if is_withdrawn else spent)
    return _Evidence(before, play, spent, is_withdrawn, kept)


def _draws(
    pool: Counter[int], size: int, swapped: int, most: int, random: Random
) -> tuple[list[tuple[bytes, bytes, int]], bool]:
    """Leaves, the tiles exchanged with each, and its weight; and whether that is all of them."""
    if not swapped and count_multisets(pool, size) <= most:
        every = [(leave, b"", ways) for leave, ways in multisets(pool, size)]
        random.shuffle(every)
        return every, True
    tiles = list(pool.elements())
    racks = (random.sample(tiles, size + swapped) for _ in range(max(int(SAMPLED * most), 1)))
    seen = Counter((bytes(sorted(each[:size])), bytes(sorted(each[size:]))) for each in racks)
    return [(*pair, count) for pair, count in seen.items()], False


def _fit(points_lost: float) -> float:
    return ANYTHING + sum(share * exp(-points_lost / usual) for share, usual in PLAYERS)


def _pool_of(position: Position) -> Counter[int]:
    unseen, known = (
        coded(tiles, position.rules) for tiles in (position.unseen, *position.other_racks)
    )
    return Counter(unseen) - Counter(known)


def _ways(leave: bytes, pool: Counter[int]) -> int:
    return prod(comb(pool[tile], leave.count(tile)) for tile in set(leave))
