import dataclasses
from random import Random
from statistics import fmean

import pytest

import lexicon
from solver import (
    Board,
    Exchange,
    Pass,
    Play,
    Position,
    Rack,
    Rules,
    Solver,
    SolverError,
    play_match,
    strategies,
)
from solver._engine.odds import chance, full_bag, logistic, odds
from solver._learning.odds_fit import fit, self_play
from solver._model.board import with_tiles
from solver._support import budget


@pytest.fixture
def middle(by_bag):
    return by_bag[50]


def test_threads_do_not_change_the_result(solver, middle):
    one, two, five = (solver.simulate(middle, iterations=150, seed=1, jobs=n) for n in (1, 2, 5))
    assert one == two == five
    assert one != solver.simulate(middle, iterations=150, seed=2)


@pytest.mark.parametrize("bag", [30, 50, 70])
def test_a_reply_from_a_known_rack_is_the_reference_engines(solver, by_bag, bag):
    reference = Solver(solver.words, engine="reference")
    position = by_bag[bag]
    theirs = Rack(Random(bag).sample([tile for tile in position.unseen if tile != "?"], 7))
    position = dataclasses.replace(position, other_racks=[theirs])
    result = solver.simulate(position, iterations=8, plies=1, candidates=3, seed=1)
    for each in (each for each in result if isinstance(each.move, Play)):
        board = with_tiles(position.board, each.move.placements)
        reply = reference.best_move(Position(board, theirs))
        kept = solver.leaves.value(position.rack.without(each.move))
        gain = each.move.score + kept - reply.score - solver.leaves.value(theirs.without(reply))
        assert (each.spread, each.spread_error) == (pytest.approx(gain), 0)
        lead = position.scores[0] - position.scores[1] + gain
        left = bag - len(each.move.placements) - len(getattr(reply, "placements", ()))
        assert each.win_chance == pytest.approx(chance(solver.rules, lead, left), abs=1e-5)


def test_some_known_tiles_are_always_dealt(solver):
    def spread(theirs):
        position = Position(Board(solver.rules), "AEINQTV", other_racks=[theirs])
        return solver.simulate(position, iterations=64, plies=1, candidates=1, seed=1)[0].spread

    assert spread("??S") + 20 < spread("") < spread("UUVW") - 10


def test_only_hopeless_moves_that_were_not_named_are_dropped(solver):
    position = Position(Board(solver.rules), "AEINRST")
    result = solver.simulate(position, iterations=130, candidates=2, moves=["pass"], seed=1)
    by_kind = {type(each.move): each for each in reversed(result.candidates)}
    assert (by_kind[Exchange].is_dropped, by_kind[Exchange].iterations) == (True, 64)
    assert (by_kind[Pass].is_dropped, by_kind[Pass].iterations) == (False, 130)
    best_exchange = next(c.move for c in solver.rank(position) if isinstance(c.move, Exchange))
    assert by_kind[Exchange].move == best_exchange
    whole = solver.simulate(position, iterations=130, candidates=2, prune=False, seed=1)
    assert [each.iterations for each in whole] == [130] * 3
    assert whole[0] == result[0]


def test_an_opening_is_not_tried_both_across_and_down(solver):
    result = solver.simulate(Position(Board(solver.rules), "AEINQTV"), iterations=1)
    plays = [each.move for each in result if isinstance(each.move, Play)]
    assert len(plays) >= 9
    assert not any(play.is_down for play in plays)


def test_the_time_limit_stops_it(solver, middle, monkeypatch):
    assert solver.simulate(middle, seconds=0).iterations == 1
    times = [0]
    monkeypatch.setattr(budget, "monotonic", lambda: times[-1])
    found = solver.simulate(middle, seconds=10, progress=lambda _: times.append(times[-1] + 6))
    assert (found.iterations, found.was_interrupted) == (128, False)


def interrupt(*_, **__):
    raise KeyboardInterrupt


def test_ctrl_c_gives_the_results_so_far(solver, middle):
    result = solver.simulate(middle, seed=1, progress=interrupt)
    assert result.was_interrupted
    assert result.candidates == solver.simulate(middle, seed=1, iterations=64).candidates


@pytest.mark.parametrize("name", ["scrabble", "wwf", "crossplay"])
def test_the_expert_finishes_its_games(name):
    result = play_match(
        lexicon.english(), Rules.named(name), ["expert", "random"], games=2, seed=1, seconds=0.01
    )
    assert result.players[0].wins == 2


def test_the_expert_refuses_a_bad_limit(solver):
    with pytest.raises(SolverError, match="seconds must be 0 or more"):
        strategies.expert(solver, seconds=-1)


def test_the_fit_recovers_known_odds():
    draw = Random(1)
    leads = [draw.gauss(0, 60) for _ in range(20_000)]
    turns = [(0, lead, float(draw.random() < logistic(0.03 * lead + 0.5))) for lead in leads]
    assert fit(turns, 0) == [(pytest.approx(0.03, rel=0.05), pytest.approx(0.5, abs=0.05))]


def test_the_bundled_odds_match_new_games(solver):
    model = odds(solver.rules)
    turns = [
        (logistic(model[2 * bag] * lead + model[2 * bag + 1]), result)
        for bag, lead, result in self_play(solver, range(10**6, 10**6 + 1000))
    ]
    for third in range(3):
        some = [turn for turn in turns if third <= 3 * turn[0] < third + 1]
        predicted, observed = map(fmean, zip(*some, strict=True))
        assert predicted == pytest.approx(observed, abs=0.03)


@pytest.mark.parametrize("name", Rules.names())
def test_a_lead_is_worth_more_late_in_the_game(name):
    rules = Rules.named(name)
    assert len(odds(rules)) == 2 * full_bag(rules) + 2
    assert min(odds(rules)[::2]) > 0
    assert 0.5 < chance(rules, 50, full_bag(rules) - 10) < chance(rules, 50, 10) < 1
    assert (chance(rules, -1e12, 5000), chance(rules, 1e12, 0)) == (0, 1)


def test_odds_scale_with_the_points_of_the_tiles():
    rules = Rules.named("scrabble")
    values = {tile: 10 * value for tile, value in rules.values.items()}
    tenfold = dataclasses.replace(rules, values=values, bingo=500)
    assert chance(tenfold, 400, 30) == pytest.approx(chance(rules, 40, 30))
