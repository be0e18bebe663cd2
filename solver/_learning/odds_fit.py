"""Fit the chances of winning on self-play. Run as a module, it rewrites the data file."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator

import lexicon
from lexicon.files import write_atomically
from solver._engine.odds import MODELS, full_bag, logistic, outcome
from solver._kernels.ahead.simulation import sample_leads
from solver._model.rules import Rules
from solver._solver import Solver, player_of

GAMES = {"scrabble": 20_000, "wwf": 6000, "wordfeud": 6000, "crossplay": 6000, "super": 3000}
EXACT_BAGS = 8  # below this, each tile changes who goes out first, so sizes are fitted apart
NEWTON_STEPS = 12

Turn = tuple[int, float, float]  # the bag, the mover's lead, and their result: 1, a half or 0


def self_play(solver: Solver, seeds: Iterable[int]) -> Iterator[Turn]:
    """Every turn of a game by equity for each seed."""
    player = player_of(solver)
    for seed in seeds:
        for bag, lead, spread in sample_leads(player.compiled.indexed, player.leaves.table, seed):
            yield bag, lead, outcome(spread)


def fit(turns: Iterable[Turn], largest_bag: int) -> list[tuple[float, float]]:
    """A slope and a bias for each size of the bag. Large bags share their neighbours' turns."""
    seen: list[Counter[tuple[int, float]]] = [Counter() for _ in range(largest_bag + 1)]
    for bag, lead, result in turns:
        seen[bag][round(lead), result] += 1
    model = []
    for bag in range(largest_bag + 1):
        reach = bag // (2 * EXACT_BAGS) + (bag > EXACT_BAGS)
        model.append(_regress(sum(seen[bag - reach : bag + reach + 1], Counter())))
    return model


def _regress(seen: Counter[tuple[int, float]]) -> tuple[float, float]:
    """Logistic regression, by Newton's method."""
    slope = bias = 0.0
    for _ in range(NEWTON_STEPS):
        miss = miss_by_lead = 0.0
        weight = weight_by_square = 1e-6  # keeps the step finite when there are no turns
        weight_by_lead = 0.0
        for (lead, result), count in seen.items():
            expected = logistic(slope * lead + bias)
            error, variance = count * (result - expected), count * expected * (1 - expected)
            miss += error
            miss_by_lead += error * lead
            weight += variance
            weight_by_lead += variance * lead
            weight_by_square += variance * lead * lead
        determinant = weight * weight_by_square - weight_by_lead**2
        slope += (weight * miss_by_lead - weight_by_lead * miss) / determinant
        bias += (weight_by_square * miss - weight_by_lead * miss_by_lead) / determinant
    return round(slope, 5), round(bias, 3)


def main() -> None:
    lines = []
    for name, games in GAMES.items():
        solver = Solver(lexicon.english(), Rules.named(name))
        model = fit(self_play(solver, range(games)), full_bag(solver.rules))
        lines.append(f'"{name}": {json.dumps(model)}')
        print(f"{name}: {games:,} games")
    write_atomically(str(MODELS), "{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
