"""The evaluator: what a move is worth beyond its equity, for the board that it leaves.

It is linear. Each feature has three weights: one for any position, one that grows with the lead,
and one that grows as the bag empties. So the same open lane can be a cost when ahead, and a gain
when behind. `_learning/evaluation.py` finds the weights.
"""

from collections.abc import Sequence
from math import log, sqrt
from operator import mul
from typing import NamedTuple

from solver._engine.equity import Choice
from solver._engine.leaves.terms import WEIGHT_COUNT
from solver._engine.odds import chance, slope
from solver._engine.player import Player
from solver._kernels.ahead import terrain
from solver._model.move import Exchange, Pass
from solver._model.position import Position
from solver._model.rules import tile_count
from solver._model.tiles import BLANK

CONTEXTS = 3
FEATURES = WEIGHT_COUNT // CONTEXTS
# How many tiles a move leaves in the bag decides who is likely to go out first.
BAG_BANDS = (
    range(1),
    range(1, 2),
    range(2, 4),
    range(4, 7),
    range(7, 8),
    range(8, 10),
    range(10, 14),
)
SURE = 0.92  # A greater chance of winning calls for no more caution than this one.


class Stakes(NamedTuple):
    """The mover's chance after a good move, and what one more point adds to it."""

    chance: float
    slope: float

    @classmethod
    def of(cls, position: Position, equity: float) -> "Stakes":
        behind = position.scores[1] - position.scores[0] - equity
        won = 1 - chance(position.rules, behind, position.bag_size)
        return cls(won, slope(position.rules, position.bag_size) * won * (1 - won))


def adjustments(player: Player, position: Position, choices: Sequence[Choice]) -> list[float]:
    """In points, and only to be compared with each other. All are 0 without an evaluator."""
    if not (trained := player.leaves.evaluator):
        return [0.0] * len(choices)
    scales = context(position, choices[0])
    weights = [sum(map(mul, scales, trained[at::FEATURES])) for at in range(FEATURES)]
    return [sum(map(mul, weights, each)) for each in features(player, position, choices)]


def context(position: Position, best: Choice) -> tuple[float, float, float]:
    won = min(max(Stakes.of(position, best.equity).chance, 1 - SURE), SURE)
    return 1.0, log(won / (1 - won)), 14 / (14 + position.bag_size) - 0.3


def features(player: Player, position: Position, choices: Sequence[Choice]) -> list[list[float]]:
    rules, bag_size, moves = position.rules, position.bag_size, [each.move for each in choices]
    surveys = terrain.survey(player.compiled.kernel, player.leaves.table, position, moves)
    blank_chance = position.unseen.count(BLANK) * rules.rack_size / (bag_size + rules.rack_size)
    rack_points = rules.rack_size * sum(n * rules.values[t] for t, n in rules.counts.items())
    unit = max(rack_points / tile_count(rules), 1)
    rows = []
    for choice, measures in zip(choices, surveys, strict=True):
        move, spent, blanks = choice.move, len(choice.move.spent), choice.leave.count(BLANK)
        kept = 0 if isinstance(move, Pass) else (choice.equity - choice.score) / unit
        left = bag_size if isinstance(move, Exchange) else max(bag_size - spent, 0)
        short, long, room = (
            sqrt(max(total, 0) + 0.1)
            for total in (
                measures[terrain.SHORT_SPOT],
                measures[terrain.LONG_SPOT],
                measures[terrain.HOOK_LANE] + measures[terrain.LETTER_LANE],
            )
        )
        rows.append(
            [
                *measures,
                *(short, long, room, room * kept, room * blanks, room * blank_chance),
                *(kept, blanks, choice.score / unit, spent, spent * blank_chance),
                sum(rules.values[tile] for tile in choice.leave) / unit,
                isinstance(move, Exchange),
                *(left in band for band in BAG_BANDS),
            ]
        )
    return rows
