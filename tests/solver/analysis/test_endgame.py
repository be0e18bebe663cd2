import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings

import lexicon
from solver import (
    Board,
    Pass,
    Play,
    Position,
    Solver,
    SolverError,
    cgp,
    strategies,
)
from solver._analysis import pre_endgame as _pre_endgame
from solver._analysis.endgame import reaches
from solver._model.turns import after, supposing
from solver._solver import player_of
from solver._support.budget import Budget
from tests.solver.endgame_cases import ONE_IN_BAG, endgames, minimax, replayed


@pytest.fixture(scope="module")
def english():
    return Solver(lexicon.english())


@pytest.fixture(scope="module")
def pre():
    return cgp.loads(ONE_IN_BAG)


@pytest.fixture(scope="module")
def late(english, pre):
    """The endgame after the top play, which draws an unseen tile."""
    state = after(supposing(pre, pre.unseen[:1]), english.best_play(pre.board, pre.rack))
    return Position(state.board, state.racks[1], state.scores[::-1])


def interrupt(*args):
    raise KeyboardInterrupt


def test_the_reference_endgames_are_proven(data, enable):
    solver = Solver(enable)
    lines = (data / "endgames.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 45
    for row in map(json.loads, lines):
        position = cgp.loads(row["cgp"])
        result = solver.endgame(position)
        assert (result.spread, result.is_exact) == (row["value"], True), row["cgp"]
        assert replayed(solver, position, result.moves) == row["value"]


def test_small_endgames_equal_minimax():
    seen = Counter()

    @settings(max_examples=150)
    @given(endgames())
    def check(case):
        solver, position = case
        start = supposing(position)
        value = minimax(solver, start) - start.lead
        result = solver.endgame(position)
        assert (result.spread, result.is_exact) == (value, True)
        assert replayed(solver, position, result.moves) == value
        assert minimax(solver, after(start, result.moves[0])) - start.lead == value
        assert reaches(player_of(solver), position, value, Budget()) == (True, True)
        assert reaches(player_of(solver), position, value + 1, Budget()) == (
            False,
            True,
        )
        hurried = solver.endgame(position, seconds=0)
        assert replayed(solver, position, hurried.moves) == hurried.spread
        assert hurried.spread == value or not hurried.is_exact
        plays = [move for move in result.moves if isinstance(move, Play)]
        tiles = [tile for play in plays for tile in play.placements]
        seen["three plays"] += len(plays) >= 3
        seen["pass, then play"] += bool(plays) and result.moves[0] == Pass()
        seen["zero points"] += any(play.score == 0 for play in plays)
        seen["blanks"] += any(tile.is_blank for tile in tiles)
        seen["digraphs"] += any(len(tile.tile) > 1 for tile in tiles)
        seen["last turns"] += bool(plays) and position.rules.ending.last_turns

    check()
    assert all(seen.values()), seen


def test_a_line_that_empties_a_rack_ends_there(english, late):
    result = english.endgame(late)
    racks = [late.rack, late.unseen]
    for number, move in enumerate(result.moves):
        assert all(racks)
        racks[number % 2] = racks[number % 2].without(move)
    assert not all(racks)
    assert replayed(english, late, result.moves) == result.spread


def test_ctrl_c_gives_a_whole_line(english, late):
    result = english.endgame(late, progress=interrupt)
    assert (result.was_interrupted, result.is_exact) == (True, False)
    assert replayed(english, late, result.moves) == result.spread


def test_what_is_not_an_endgame_is_refused(english, pre, late):
    for position, cause in [
        (pre, "empty bag"),
        (replace(late, scores=(0, 0, 0), other_racks=("", "")), "two players"),
        (replace(late, other_racks=("Z",)), "cannot be unseen"),
    ]:
        with pytest.raises(SolverError, match=cause):
            english.endgame(position)
    for seconds in (-1, float("nan"), "1"):
        with pytest.raises(SolverError, match="seconds"):
            english.endgame(late, seconds=seconds)


def test_pre_endgames_equal_brute_force():
    seen = Counter()

    @settings(max_examples=60)
    @given(endgames(in_bag=1))
    def check(case):
        solver, position = case
        pool = Counter(position.unseen) - Counter(position.other_racks[0])
        table = solver.pre_endgame(position, candidates=3)
        for each in table:
            states = [after(supposing(position, [tile]), each.move) for tile in pool.elements()]
            assert each.wins + each.draws + each.losses == len(states)
            assert each.is_exact == (isinstance(each.move, Play) or states[0].is_over)
            if each.is_exact:
                signs = Counter((n > 0) - (n < 0) for n in (minimax(solver, s) for s in states))
                assert (each.wins, each.draws, each.losses) == (signs[1], signs[0], signs[-1])
                seen["mixed"] += len(signs) > 1
                seen["draws"] += each.draws
                seen["final pass"] += each.move == Pass()
                seen["known tiles"] += bool(position.other_racks[0])
        chances = [each.win_chance for each in table]
        assert chances == sorted(chances, reverse=True)

    check()
    assert all(seen.values()), seen


def test_a_named_pass_is_only_an_estimate(english, pre):
    table = english.pre_endgame(pre, candidates=1, moves=["pass"])
    assert {each.move == Pass(): each.is_exact for each in table} == {True: False, False: True}


def test_no_time_still_counts_every_tile(english, pre):
    table = english.pre_endgame(pre, seconds=0)
    assert [each.wins + each.draws + each.losses for each in table] == [8] * 10
    assert not all(each.is_exact for each in table)
    assert not table.was_interrupted


def test_no_endgame_is_begun_once_the_time_is_spent(english, pre, monkeypatch):
    """With racks of ten tiles, even a first look at each of them takes seconds in all."""
    begun = []
    monkeypatch.setattr(_pre_endgame, "reaches", lambda *how: begun.append(how) or reaches(*how))
    assert len(english.pre_endgame(pre, seconds=0)) == 10
    assert not begun
    english.pre_endgame(pre, candidates=1)
    assert begun


def test_ctrl_c_gives_the_table_so_far(english, pre):
    table = english.pre_endgame(pre, progress=interrupt)
    assert table.was_interrupted
    assert [each.wins + each.draws + each.losses for each in table] == [8] * 10


def test_what_is_not_a_pre_endgame_is_refused(english, pre):
    for position, options, cause in [
        (Position(Board(pre.rules), "AEINRST"), {}, "one tile in the bag"),
        (replace(pre, rack="AE"), {}, "whole rack"),
        (replace(pre, other_racks=("Z",)), {}, "cannot be unseen"),
        (pre, {"candidates": 0}, "candidates"),
        (pre, {"moves": "pass"}, "list of moves"),
        (pre, {"moves": ["-A"]}, "bag"),
    ]:
        with pytest.raises(SolverError, match=cause):
            english.pre_endgame(position, **options)


def test_a_game_ended_by_scoreless_turns_is_not_analysed(english):
    pre = cgp.loads(ONE_IN_BAG)
    state = after(supposing(pre, pre.unseen[:1]), english.best_play(pre.board, pre.rack))
    late = Position(state.board, state.racks[1], state.scores[::-1])
    for analyse, position in [
        (english.simulate, pre),
        (english.pre_endgame, pre),
        (english.endgame, late),
    ]:
        assert analyse(replace(position, scoreless_turns=5), seconds=0)
        with pytest.raises(SolverError, match="already over, after 6"):
            analyse(replace(position, scoreless_turns=6), seconds=0)


def test_expert_out_of_time_looks_at_no_more_candidates(english, monkeypatch):
    seen, branch = set(), _pre_endgame._branch

    def watched(solver, position, move, *rest):
        seen.add(move)
        return branch(solver, position, move, *rest)

    monkeypatch.setattr(_pre_endgame, "_branch", watched)
    pre = cgp.loads(ONE_IN_BAG)
    move = strategies.expert(english, seconds=0)(pre)
    assert (seen, move) == (set(), english.best_move(pre))
