"""One move weighed against the best, by whichever analysis suits the position."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import inf

from solver._analysis.analysis import Analysis, Method, analyze, method_for
from solver._analysis.endgame import EndgameResult
from solver._analysis.inference import Belief
from solver._analysis.pre_endgame import PreEndgame
from solver._analysis.simulation import CHANCE_WEIGHT, Dealer, Mean, Simulation
from solver._engine.leaves.terms import POINT
from solver._engine.player import Player
from solver._kernels.ahead.simulation import CERTAIN
from solver._model.move import Move, Pass
from solver._model.position import Position
from solver._reviews import reasons
from solver._support.budget import Budget

PLIES = 2
# A loss is a mistake only if it is this many standard errors, on enough deals, and worth a note.
CLEAR = 3.0
LEAST_DEALS = 30
LEAST_CHANCE = 0.005
LEAST_POINTS = 1.0
CLEAR_ESTIMATE = 0.15  # of the draws in a pre-endgame, where the counts are not proven
REASONS_SHARE = 0.1  # of the time


@dataclass(frozen=True, kw_only=True)
class Weighing:
    method: Method
    best: Move
    is_mistake: bool = False
    is_exact: bool = False
    points_lost: float | None = None
    chance_lost: float | None = None
    win_chance: float | None = None
    reasons: tuple[str, ...] = ()


def weigh(
    player: Player, belief: Belief, move: Move, budget: Budget, *, iterations: int, seed: int
) -> Weighing:
    position, method = belief.position, method_for(belief.position)
    thinking = budget.limited((1 - REASONS_SHARE) * budget.seconds_left)
    if method == "simulation":
        # The winner of a field was partly lucky, so it then meets the move made on fresh deals.
        half = budget.limited(thinking.seconds_left / 2)
        found = analyze(player, belief, (), half, seed=seed, iterations=iterations)
        weighing = _head_to_head(
            player, belief, found[0].move, move, thinking, iterations, seed + 1
        )
    else:
        found = analyze(player, belief, [move], thinking, wants_only_the_best=True)
        weighing = _of_analysis(position, found, move)
    if weighing.best == move:
        return weighing
    both = weighing.best, move
    texts = [reasons.leave_of(player, position, each) for each in both if position.bag_size]
    match found.details:
        case EndgameResult(alternatives=lines):
            texts += [reasons.line_of(line) for line in lines if line.move in both]
        case PreEndgame(candidates=listed):
            texts += [reasons.draws_of(each) for each in listed if each.move in both]
        case Simulation():
            texts += reasons.replies_to(player, belief, both, budget, seed)
    return replace(weighing, reasons=reasons.sentences(texts))


def _of_analysis(position: Position, found: Analysis, move: Move) -> Weighing:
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
    points = None
    if top.spread is not None and made.spread is not None:
        points = max(0.0, float(top.spread - made.spread))  # A phony may beat the best move.
    is_exact = (
        top.is_exact and made.is_exact and (found.is_best_proven or found.method != "endgame")
    )
    is_clear = is_exact or (found.method == "pre_endgame" and chance >= CLEAR_ESTIMATE)
    return Weighing(
        method=found.method,
        best=top.move if chance or points else move,
        is_mistake=bool(chance or points) and is_clear,
        is_exact=is_exact,
        points_lost=points,
        chance_lost=chance,
        win_chance=made.win_chance,
    )


def _head_to_head(
    player: Player,
    belief: Belief,
    best: Move,
    move: Move,
    budget: Budget,
    deals: int,
    seed: int,
) -> Weighing:
    moves = list(dict.fromkeys([best, move]))
    dealer = Dealer(player, belief.position, moves, PLIES, seed, belief)
    both = list(range(len(moves)))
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
