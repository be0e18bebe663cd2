"""The chance of winning, from the lead and the size of the bag.

For the player to move it is `logistic(slope * lead + bias)`. `odds_fit` makes the numbers.
"""

import json
from array import array
from functools import cache, lru_cache
from math import sqrt, tanh

from solver._model.rules import Rules
from solver._support.data import DATA

MODELS = DATA / "odds.json"
TURN_WORTH = 8  # as tiles in the bag: the racks leave this much doubt when it is empty


def odds(rules: Rules) -> "array[float]":
    """A slope and a bias for each size of the bag, one after the other."""
    return array("d", [number for pair in _model(rules) for number in pair])


def chance(rules: Rules, lead: float, bag_size: int) -> float:
    """The chance that the player to move wins, with a tie counted as half."""
    model = _model(rules)
    slope, bias = model[min(bag_size, len(model) - 1)]
    return logistic(slope * lead + bias)


def slope(rules: Rules, bag_size: int) -> float:
    """What a point of lead adds to the log of the odds."""
    model = _model(rules)
    return model[min(bag_size, len(model) - 1)][0]


def outcome(lead: int) -> float:
    """What a finished game is worth: a draw is half a win."""
    return 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0


def logistic(x: float) -> float:
    return (1 + tanh(x / 2)) / 2  # unlike exp, tanh cannot overflow


def full_bag(rules: Rules) -> int:
    return max(0, sum(rules.counts.values()) - 2 * rules.rack_size)


@lru_cache(maxsize=16)
def _model(rules: Rules) -> list[tuple[float, float]]:
    """The nearest fitted model, stretched to these rules' points and number of turns."""
    known = min(map(Rules.named, _fitted()), key=lambda each: _distance(rules, each))
    rows = _fitted()[known.name]
    points = _turn_score(known) / _turn_score(rules)
    model = []
    for bag_size in range(full_bag(rules) + 1):
        like = -(-bag_size * known.rack_size // rules.rack_size)
        nearest = min(like, len(rows) - 1)
        # The doubt in the final spread grows as the root of the turns to come.
        doubt = sqrt((like + TURN_WORTH) / (nearest + TURN_WORTH))
        slope, bias = rows[nearest]
        model.append((slope * points / doubt, bias / doubt))
    return model


def _distance(rules: Rules, known: Rules) -> tuple[int, ...]:
    return (
        rules.ending.last_turns != known.ending.last_turns,
        rules.layout != known.layout,
        abs(full_bag(rules) - full_bag(known)),
    )


def _turn_score(rules: Rules) -> float:
    """Roughly: two thirds of a rack, tripled by premiums and cross words, and some bingos."""
    total = sum(count * rules.values[tile] for tile, count in rules.counts.items())
    return max(1.0, 2 * rules.rack_size * total / sum(rules.counts.values()) + rules.bingo / 6)


@cache
def _fitted() -> dict[str, list[list[float]]]:
    models: dict[str, list[list[float]]] = json.loads(MODELS.read_text(encoding="utf-8"))
    return models
