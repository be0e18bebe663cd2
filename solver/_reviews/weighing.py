"""One move weighed against the best, by whichever analysis suits the position."""

from __future__ import annotations

import time
from dataclasses import dataclass
from math import inf, sqrt
from statistics import fmean, stdev
from typing import Literal

from solver._analysis import endgame as _endgame
from solver._analysis import simulation as _simulation
from solver._analysis.pre_endgame import pre_endgame
from solver._engine.equity import choice_of
from solver._engine.leaves.terms import POINT
from solver._engine.odds import odds
from solver._engine.player import Player
from solver._kernels.simulation import CERTAIN, Simulator
from solver._model.move import Move, Pass
from solver._model.position import Position
from solver._model.turns import after, supposing

Method = Literal["simulation", "pre_endgame", "endgame", "equity"]

CANDIDATES = 10
PLIES = 2
# A loss is a mistake only if it is this many standard errors, on enough deals, and worth a note.
CLEAR = 3.0
LEAST_DEALS = 30
LEAST_CHANCE = 0.005
LEAST_POINTS = 1.0


@dataclass(frozen=True, kw_only=True)
class Weighing:
    method: Method
    best: Move
    is_mistake: bool = False
    is_exact: bool = False
    points_lost: float | None = None
    chance_lost: float | None = None
    win_chance: float | None = None


def weigh(
    player: Player,
    position: Position,
    move: Move,
    *,
    is_phony: bool,
    iterations: int,
    seconds: float,
    seed: int,
) -> Weighing:
    if len(position.scores) > 2:
        return _by_equity(player, position, move)
    if not position.bag_size:
        return _by_endgame(player, position, move, seconds)
    if position.bag_size == 1 and not is_phony:
        return _by_pre_endgame(player, position, move, seconds)
    return _by_simulation(player, position, move, iterations, seconds, seed)


def outcome(lead: int) -> float:
    """A draw is half a win."""
    return 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0


def _by_equity(player: Player, position: Position, move: Move) -> Weighing:
    (top,) = player.rank(position, limit=1)
    # A pass has a huge penalty only to keep it last. Here it costs what the best move scores.
    is_passing = isinstance(move, Pass) and position.bag_size
    lost = top.score if is_passing else top.equity - choice_of(position, move, player.leaves).equity
    if lost <= 0:
        return Weighing(method="equity", best=move, points_lost=0.0)
    return Weighing(
        method="equity", best=top.move, points_lost=lost, is_mistake=lost >= LEAST_POINTS
    )


def _by_simulation(
    player: Player, position: Position, move: Move, iterations: int, seconds: float, seed: int
) -> Weighing:
    deadline = _endgame.deadline_after(seconds)
    field = _simulation.simulate(
        player,
        position,
        iterations=iterations,
        seconds=seconds / 2,
        seed=seed,
        candidates=CANDIDATES,
        moves=(),
        plies=PLIES,
        prune=True,
        jobs=None,
        progress=None,
        stop_when_settled=True,
    )
    if field.was_interrupted:
        raise KeyboardInterrupt
    # The winner of a field was partly lucky, so it meets the move made on fresh deals.
    moves = list(dict.fromkeys([field[0].move, move]))
    rows = _deals(player, position, moves, iterations, deadline, seed + 1)
    points, points_error = _mean([(row[0][0] - row[-1][0]) / POINT for row in rows])
    chance, chance_error = _mean([(row[0][1] - row[-1][1]) / CERTAIN for row in rows])
    is_behind = _simulation.CHANCE_WEIGHT * CERTAIN * chance + POINT * points > 0
    is_clear = chance >= max(LEAST_CHANCE, CLEAR * chance_error) or (
        points >= max(LEAST_POINTS, CLEAR * points_error)
    )
    return Weighing(
        method="simulation",
        best=moves[0] if is_behind else move,
        is_mistake=is_behind and is_clear,
        points_lost=max(0.0, points) if is_behind else 0.0,
        chance_lost=max(0.0, chance) if is_behind else 0.0,
        win_chance=fmean(row[-1][1] for row in rows) / CERTAIN,
    )


def _deals(
    player: Player, position: Position, moves: list[Move], count: int, deadline: float, seed: int
) -> list[_simulation.Row]:
    """Each move's gain and chance on the same deals. A move need not be in the lexicon."""
    engine, leaves, pool = player.compiled.indexed, player.leaves.table, list(position.unseen)
    simulator = Simulator(engine, leaves, position, pool, moves, PLIES, odds(player.rules))
    rows: list[_simulation.Row] = []
    while len(rows) < count and (len(rows) < LEAST_DEALS or time.monotonic() < deadline):
        numbers = range(len(rows), min(count, len(rows) + LEAST_DEALS))
        rows += simulator.run(list(range(len(moves))), seed % (1 << 64), numbers)
    return rows


def _mean(values: list[float]) -> tuple[float, float]:
    """With its standard error, which a few deals cannot tell."""
    return fmean(values), stdev(values) / sqrt(len(values)) if len(values) >= LEAST_DEALS else inf


def _by_pre_endgame(player: Player, position: Position, move: Move, seconds: float) -> Weighing:
    found = pre_endgame(player, position, candidates=CANDIDATES, moves=[move], seconds=seconds)
    if found.was_interrupted:
        raise KeyboardInterrupt
    best, made = found[0], next(each for each in found if each.move == move)
    lost = max(0.0, best.win_chance - made.win_chance)
    is_exact = best.is_exact and made.is_exact
    return Weighing(
        method="pre_endgame",
        best=best.move if lost else move,
        is_mistake=lost > 0 and is_exact,
        is_exact=is_exact,
        chance_lost=lost,
        win_chance=made.win_chance,
    )


def _by_endgame(player: Player, position: Position, move: Move, seconds: float) -> Weighing:
    deadline = _endgame.deadline_after(seconds)
    best = _solved(player, position, seconds / 2)
    if best.moves[0] == move:
        spread, is_exact = best.spread, best.is_exact
    else:
        left = max(0.0, deadline - time.monotonic())
        spread, is_exact = _spread_after(player, position, move, left)
        is_exact = is_exact and best.is_exact
    lead, lost = position.scores[0] - position.scores[1], max(0, best.spread - spread)
    return Weighing(
        method="endgame",
        best=best.moves[0] if lost else move,
        is_mistake=lost > 0 and is_exact,
        is_exact=is_exact,
        points_lost=float(lost),
        chance_lost=outcome(lead + spread + lost) - outcome(lead + spread),
        win_chance=outcome(lead + spread),
    )


def _solved(player: Player, position: Position, seconds: float) -> _endgame.EndgameResult:
    result, was_interrupted = _endgame.solve(player, position, seconds)
    if was_interrupted:
        raise KeyboardInterrupt
    return result


def _spread_after(
    player: Player, position: Position, move: Move, seconds: float
) -> tuple[int, bool]:
    """What `move` and then the best play on both sides add to the spread, and if that is proven."""
    start = supposing(position)
    state = after(start, move)
    if state.is_over:
        return state.lead - start.lead, True
    reply = _solved(player, state.position, seconds)
    return move.score - reply.spread, reply.is_exact
