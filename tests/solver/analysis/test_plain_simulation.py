"""The compiled simulation, with all that it reuses, equals one made from rankings and turns."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from solver import Game, Rack, Solver
from solver._analysis.candidates import pool
from solver._analysis.simulation import Dealer
from solver._model.bag import MASK, Bag
from solver._model.turns import Clock, State, after
from solver._solver import player_of
from solver._support.budget import Budget
from tests.solver.cases import ALPHABETS, lexicon_of, seeds, setups
from tests.solver.equity_cases import LEAVE_KINDS, endings, random_leaves, with_bag


def scramble(x):
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return x ^ x >> 31


def plain_gain(solver, position, move, plies, seed, deal):
    """In thousandths of a point."""
    rules, leaves = position.rules, player_of(solver).leaves
    bag = Bag((), scramble(scramble(seed) + deal & MASK))
    drawn, bag = bag.with_tiles(Rack(pool(position, "").elements())).draw(rules.rack_size)
    racks = position.rack, Rack.parse(drawn, rules)
    start = state = State(position.board, bag, racks, position.scores, Clock.of(position))
    kept = [0, 0]
    while True:
        kept[state.turn] = leaves.value(state.racks[state.turn].without(move))
        state = after(state, move)
        gain = 1000 * (state.lead - start.lead)
        if state.is_over:
            return gain
        if plies <= 0 and state.bag.tiles:
            return gain + kept[0] - kept[1]
        move, plies = solver.rank(state.position, limit=1)[0].move, plies - 1


def assert_same(solver, position, *, candidates, deals, plies, seed):
    moves = [each.move for each in solver.rank(position, limit=candidates)]
    dealer = Dealer(player_of(solver), position, moves, plies, seed)
    rows = dealer.rows(list(range(len(moves))), range(deals), Budget(jobs=1))
    assert [[gain for gain, _ in row] for row in rows] == [
        [plain_gain(solver, position, move, plies, seed, deal) for move in moves]
        for deal in range(deals)
    ]


@pytest.mark.parametrize("seed", range(3))
def test_on_every_turn_of_a_real_game(solver, seed):
    game = Game(solver, seed=seed)
    while game.bag_size:
        assert_same(solver, game.position, candidates=15, deals=6, plies=1 + seed, seed=seed)
        game.play(solver.best_move(game.position))


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_under_any_rules(alphabet):
    seen = Counter()

    @settings(max_examples=25)
    @given(setups(alphabet, sides=st.integers(4, 11)), endings, st.sampled_from(LEAVE_KINDS), seeds)
    def check(case, ending, kind, seed):
        random = Random(seed)
        tiles = 2 * case.rules.rack_size + random.choice((3, 12, 40))
        case = with_bag(case, random, tiles=tiles, ending=ending)
        leaves = random_leaves(case.rules, case.letters, kind, random)
        game = Game(Solver(lexicon_of(case), case.rules, leaves=leaves), seed=seed)
        for _ in range(4):
            if game.is_over or not game.bag_size:
                break
            assert_same(game.solver, game.position, candidates=6, deals=2, plies=2, seed=seed)
            seen["empty board" if game.board.is_empty else "with tiles"] += 1
            game.play(game.solver.best_play(game.board, game.position.rack) or "pass")

    check()
    assert min(seen["empty board"], seen["with tiles"]) > 5
