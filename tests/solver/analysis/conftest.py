import pytest

import lexicon
from solver import Game, Solver


@pytest.fixture(scope="package")
def solver():
    return Solver(lexicon.english())


@pytest.fixture(scope="package")
def by_bag(solver):
    """The first position for each size of the bag, from a few games."""
    positions = {}
    for seed in range(40):
        game = Game(solver, seed=seed)
        while not game.is_over:
            positions.setdefault(game.position.bag_size, game.position)
            game.play(solver.best_move(game.position))
    return positions
