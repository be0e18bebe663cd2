"""The reply race and the evaluator, which choose what `analyze` simulates."""

import pickle
from dataclasses import replace
from statistics import correlation, fmean

import pytest

from solver import Board, Game, Leaves, Pass, Position, Rules, Solver, SolverError, strategies
from solver._analysis.inference import Belief
from solver._analysis.race import shortlist
from solver._analysis.simulation import Dealer
from solver._engine.evaluator import adjustments, features
from solver._engine.leaves.terms import WEIGHT_COUNT
from solver._engine.leaves.values import terms_of
from solver._kernels.ahead.race import race
from solver._kernels.ahead.terrain import HOOK_LANE, LETTER_LANE, survey
from solver._solver import player_of
from solver._support.budget import Budget


def replies(solver, position, moves, deals):
    dealer = Dealer(player_of(solver), position, moves, 0, 1)
    return dealer.rows(list(range(len(moves))), range(deals), Budget(jobs=1), race)


@pytest.mark.parametrize("bag", [86, 50, 9])
def test_the_race_finds_the_reply_that_a_ranking_does(solver, by_bag, bag):
    theirs = by_bag[bag].unseen[::-2][:7]
    position = replace(by_bag[bag], other_racks=[theirs])
    moves = [each.move for each in solver.rank(position, limit=30)]
    after = (Position(position.board.after(move), theirs) for move in moves)
    expected = [round(1000 * solver.rank(each, limit=1)[0].equity) for each in after]
    assert replies(solver, position, moves, 2) == [expected] * 2


def test_a_shortlist_reaches_past_the_top_moves_by_equity(solver, by_bag):
    outsiders = 0
    for bag in range(20, 60, 4):
        position = by_bag[bag]
        found = shortlist(player_of(solver), Belief(None, position), [Pass()], Budget(), 3, 1)
        assert len(found) == 5 and Pass() in [each.move for each in found]
        outsiders += set(list(found)[:3]) != set(solver.rank(position, limit=3))
    assert outsiders > 2


def test_a_survey_of_changed_lanes_equals_one_of_the_whole_board(solver, by_bag):
    player, position = player_of(solver), by_bag[50]
    rack, kernel = position.rack, player.compiled.kernel
    plays = list(solver.plays(position.board, rack)[:200:20])
    for play, found in zip(
        plays, survey(kernel, player.leaves.table, position, plays), strict=True
    ):
        after = Position(position.board.after(play), rack.without(play))
        (whole,) = survey(kernel, player.leaves.table, after, [Pass()])
        assert found[:-2] == pytest.approx(whole[:-2])  # The last two heed only what changed.


def test_the_evaluator_fears_big_replies_and_blocks_when_ahead(solver, by_bag):
    player, feared, closing = player_of(solver), [], []
    for bag in range(14, 70, 3):
        position = by_bag[bag]
        choices = solver.rank(position, limit=25)
        ahead, behind = (
            adjustments(player, replace(position, scores=scores), choices)
            for scores in ((400, 300), (300, 400))
        )
        rows = replies(solver, position, [each.move for each in choices], 40)
        feared.append(correlation(ahead, list(map(fmean, zip(*rows, strict=True)))))
        lanes = [row[HOOK_LANE] + row[LETTER_LANE] for row in features(player, position, choices)]
        closing.append(correlation([a - b for a, b in zip(ahead, behind, strict=True)], lanes))
    assert fmean(feared) < -0.3 and fmean(closing) < -0.2


def test_rules_without_an_evaluator_still_have_an_expert(solver):
    other = Solver(solver.words, Rules.named("wwf"))
    position = Game(other, seed=1).position
    assert adjustments(player_of(other), position, other.rank(position, limit=2)) == [0, 0]
    best = other.analyze(position, seconds=None, seed=1)[0]
    assert best.equity > other.rank(position, limit=1)[0].equity - 5


def test_the_evaluator_is_saved_and_pickled_with_its_leaves(solver, tmp_path):
    weights = terms_of(solver.leaves).evaluator
    solver.leaves.save(tmp_path / "own.json")
    for again in (
        Leaves.load(tmp_path / "own.json", solver.rules),
        pickle.loads(pickle.dumps(solver.leaves)),
    ):
        assert terms_of(again).evaluator == weights and len(weights) == WEIGHT_COUNT
    text = (tmp_path / "own.json").read_text()
    for damaged in '"evaluator":[1,', '"evaluator":["a",', '"evaluator":5,"x":[':
        (tmp_path / "bad.json").write_text(text.replace('"evaluator":[', damaged))
        with pytest.raises(SolverError, match="damaged"):
            Leaves.load(tmp_path / "bad.json", solver.rules)


def test_with_no_time_the_expert_still_makes_a_good_move(solver):
    position = Position(Board(solver.rules), "AEINRST")
    assert strategies.expert(solver, seconds=0)(position).is_bingo
