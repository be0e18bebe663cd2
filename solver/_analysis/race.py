"""The reply race, which picks the moves that are worth simulating from a wider field.

A move starts at its equity and the evaluator's verdict, and then loses for what the other player
can make of the board that it leaves. `bench/weights.py` fits how much each of those counts.
"""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean

from solver._analysis.inference import Belief
from solver._analysis.simulation import Dealer, Mean, field_of
from solver._engine.equity import Choice
from solver._engine.evaluator import adjustments
from solver._engine.leaves.terms import POINT
from solver._engine.player import Player
from solver._kernels.ahead.race import race
from solver._model.move import Exchange, Move
from solver._support.budget import Budget

WIDTH = 30  # moves beyond those to be simulated
REACH = 12.0  # points behind the leader, from which a move is not raced
ROUND, MOST_DEALS = 16, 48
HOPELESS = 3.0  # standard errors
DOUBT = 4.0  # points that simulation could still make up
EVALUATOR_WEIGHT, REPLY_WEIGHT = 0.55, 0.62
THIN = 12  # With this many deals, replies get half of their weight.


def shortlist(
    player: Player, belief: Belief, named: Sequence[Move], budget: Budget, count: int, seed: int
) -> dict[Choice, float]:
    """The best `count` moves, the best exchange and the named moves, with a value in points."""
    position = belief.position
    field = field_of(player, position, count + WIDTH, named)
    verdicts = zip(field, _centred(adjustments(player, position, field)), strict=True)
    static = [each.equity + EVALUATOR_WEIGHT * verdict for each, verdict in verdicts]
    values, least = static.copy(), max(static) - REACH
    live = [at for at, value in enumerate(static) if value >= least]
    dealer = Dealer(player, position, [each.move for each in field], 0, seed, belief)
    replies, done = {at: Mean() for at in live}, 0
    with budget.guard():
        while done < MOST_DEALS and len(live) > 1:
            if not (rows := dealer.rows(live, range(done, done + ROUND), budget, race)):
                break
            done += len(rows)
            # A deal is measured from the mean of the moves still in, which keep their level.
            level = fmean(replies[at].value for at in live)
            weight = REPLY_WEIGHT * done / (done + THIN) / POINT
            for at, column in zip(live, zip(*map(_centred, rows), strict=True), strict=True):
                replies[at].add([round(each + level) for each in column])
                values[at] = static[at] - weight * replies[at].value
            least = max(values[at] for at in live) - DOUBT
            live = [
                at for at in live if values[at] + HOPELESS * weight * replies[at].error >= least
            ]
    ranked = sorted(range(len(field)), key=lambda at: -values[at])
    swaps = [at for at in ranked if isinstance(field[at].move, Exchange)][:1]
    kept = [*ranked[:count], *swaps, *(at for at in ranked if field[at].move in named)]
    return {field[at]: values[at] for at in kept}


def _centred(numbers: Sequence[float]) -> list[float]:
    mean = fmean(numbers)
    return [each - mean for each in numbers]
