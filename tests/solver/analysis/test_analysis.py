"""`analyze` picks the method, and the expert and the review follow it."""

import pickle
from dataclasses import replace

import pytest
from hypothesis import given, settings

from solver import Game, Pass, Position, Solver, SolverError, review, strategies
from solver._analysis import analysis
from solver._model.turns import after, supposing
from tests.solver.endgame_cases import endgames, minimax

METHODS = {50: "simulation", 7: "simulation", 0: "endgame"} | dict.fromkeys(
    range(1, 7), "pre_endgame"
)


@pytest.fixture
def methods_run(monkeypatch):
    """The searches that really ran, whatever the result calls itself."""
    run = []

    def watch(name, method):
        real = getattr(analysis, name)
        monkeypatch.setattr(analysis, name, lambda *a, **k: run.append(method) or real(*a, **k))

    watch("simulate", "simulation")
    watch("pre_endgame", "pre_endgame")
    watch("solve", "endgame")
    return run


@pytest.mark.parametrize(("bag", "method"), METHODS.items())
def test_the_bag_picks_the_method(solver, by_bag, methods_run, bag, method):
    found = solver.analyze(by_bag[bag], seconds=0.05)
    assert [found.method] == methods_run == [method]
    assert all(0 <= each.win_chance <= 1 for each in found)


@pytest.mark.parametrize(("bag", "method"), METHODS.items())
def test_the_expert_uses_the_analysis_that_fits(solver, by_bag, methods_run, bag, method):
    expert = pickle.loads(pickle.dumps(strategies.expert(solver, seconds=0.05, seed=1)))
    solver.check(by_bag[bag].board, expert(by_bag[bag]), rack=by_bag[bag].rack)
    assert methods_run == [method]


def test_the_expert_plays_what_the_analysis_finds_and_not_what_equity_likes(solver):
    for seed in range(40):
        game = Game(solver, seed=seed)
        while game.bag_size or len(game.position.unseen) > 3:
            game.play(solver.best_move(game.position))
            if game.is_over:
                break
        else:
            best = solver.endgame(game.position).moves[0]
            if best != solver.best_move(game.position):
                assert strategies.expert(solver, seconds=1000)(game.position) == best
                return
    pytest.fail("no endgame was found that equity gets wrong")


def test_the_review_uses_the_analysis_that_fits(solver, methods_run):
    game = Game(solver, seed=0)
    bags = []
    while not game.is_over:
        bags.append(game.bag_size)
        game.play(solver.best_move(game.position))
    turns = review(solver, game.record, iterations=2, seconds=0.01).turns
    expected = [METHODS.get(bag, "simulation") for bag in bags]
    assert [turn.method for turn in turns] == methods_run == expected


def test_three_players_get_equity(solver, methods_run):
    position = Game(solver, players=("A", "B", "C"), seed=1).position
    found = solver.analyze(position, candidates=2, moves=["pass"])
    assert (found.method, found[0].win_chance, methods_run) == ("equity", None, [])
    assert [each.move for each in found] == [c.move for c in solver.rank(position, limit=2)] + [
        Pass()
    ]
    assert strategies.expert(solver)(position) == solver.best_move(position)


def test_the_details_are_the_methods_own_result(solver, by_bag):
    found = solver.analyze(by_bag[50], seconds=None, candidates=3, seed=1)
    assert found == solver.analyze(by_bag[50], seconds=None, candidates=3, seed=1, jobs=1)
    assert found.details.iterations > 0
    assert [each.win_chance for each in found] == [each.win_chance for each in found.details]


@settings(max_examples=25)
@given(endgames())
def test_named_moves_in_an_endgame_get_their_true_values(case):
    solver, position = case
    start = supposing(position)
    moves = [*solver.plays(position.board, position.rack)[-1:], Pass()]
    found = solver.analyze(position, seconds=None, moves=moves)
    assert found.is_exact
    assert found[0].spread == minimax(solver, start) - start.lead
    for each in found:
        assert each.spread == minimax(solver, after(start, each.move)) - start.lead
    assert set(moves) <= {each.move for each in found}


def test_bad_arguments(solver, by_bag):
    for options in (
        {"seconds": -1},
        {"candidates": 0},
        {"seed": 0.5},
        {"stop": True},
        {"progress": 1},
    ):
        with pytest.raises(SolverError, match=next(iter(options))):
            solver.analyze(by_bag[0], **options)
    with pytest.raises(SolverError, match="already over"):
        solver.analyze(replace(by_bag[50], scoreless_turns=6))
    with pytest.raises(SolverError, match="Position"):
        solver.analyze(Position)


@pytest.mark.parametrize("bag", [50, 1])
def test_a_subclass_that_ranks_its_own_way_is_followed(solver, by_bag, bag):
    class Terse(Solver):
        def rank(self, position, *, limit=None):
            return [each for each in super().rank(position) if len(each.move.spent) == 1][:limit]

    found = Terse(solver.words).analyze(by_bag[bag], seconds=0, candidates=3)
    assert {len(each.move.spent) for each in found if each.move.score} == {1}
