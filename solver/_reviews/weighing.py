"""One move weighed against the best, by whichever analysis suits the position."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf

from solver._analysis.analysis import Method, analyze, method_for
from solver._analysis.simulation import CHANCE_WEIGHT, Dealer, Mean
from solver._engine.leaves.terms import POINT
from solver._engine.player import Player
from solver._kernels.ahead.simulation import CERTAIN
from solver._model.move import Move, Pass
from solver._model.position import Position
from solver._support.budget import Budget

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
    player: Player, position: Position, move: Move, budget: Budget, *, iterations: int, seed: int
) -> Weighing:
    if method_for(position) == "simulation":
        # The winner of a field was partly lucky, so it then meets the move made on fresh deals.
        half = budget.limited(budget.seconds_left / 2)
        best = analyze(player, position, (), half, seed=seed, iterations=iterations)[0].move
        return _head_to_head(player, position, best, move, budget, iterations, seed + 1)
    found = analyze(player, position, [move], budget)
    top, made = found[0], next(each for each in found if each.move == move)
    if top.win_chance is None or made.win_chance is None:
        # A pass has a huge penalty only to keep it last. Here it costs what the best move scores.
        is_passing = isinstance(move, Pass) and position.bag_size
        lost = float(top.move.score if is_passing else top.equity - made.equity)
        best = top.move if lost else move
        return Weighing(
            method="equity", best=best, points_lost=lost, is_mistake=lost >= LEAST_POINTS
        )
    chance = max(0.0, top.win_chance - made.win_chance)
    points = None if top.spread is None or made.spread is None else float(top.spread - made.spread)
    is_exact = found.is_exact if found.method == "endgame" else top.is_exact and made.is_exact
    return Weighing(
        method=found.method,
        best=top.move if chance or points else move,
        is_mistake=bool(chance or points) and is_exact,
        is_exact=is_exact,
        points_lost=points,
        chance_lost=chance,
        win_chance=made.win_chance,
    )


def _head_to_head(
    player: Player,
    position: Position,
    best: Move,
    move: Move,
    budget: Budget,
    deals: int,
    seed: int,
) -> Weighing:
    moves = list(dict.fromkeys([best, move]))
    dealer, both = Dealer(player, position, moves, PLIES, seed), list(range(len(moves)))
    rows = dealer.rows(both, range(min(deals, LEAST_DEALS)), budget.limited(inf))
    rows += dealer.rows(both, range(LEAST_DEALS, deals), budget)
    points, chance, made = Mean(), Mean(), Mean()
    points.add([row[0][0] - row[-1][0] for row in rows])
    chance.add([row[0][1] - row[-1][1] for row in rows])
    made.add([row[-1][1] for row in rows])
    is_behind = CHANCE_WEIGHT * chance.value + points.value > 0
    is_clear = len(rows) >= LEAST_DEALS and any(
        lost.value >= max(least, CLEAR * lost.error)
        for lost, least in ((chance, LEAST_CHANCE * CERTAIN), (points, LEAST_POINTS * POINT))
    )
    return Weighing(
        method="simulation",
        best=best if is_behind else move,
        is_mistake=is_behind and is_clear,
        points_lost=max(0.0, points.value / POINT) if is_behind else 0.0,
        chance_lost=max(0.0, chance.value / CERTAIN) if is_behind else 0.0,
        win_chance=made.value / CERTAIN,
    )
