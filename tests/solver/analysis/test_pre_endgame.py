import json
import threading
from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import comb
from pathlib import Path
from statistics import fmean

import pytest
from hypothesis import given, settings

import lexicon
from solver import Board, Pass, Play, Position, Rules, Solver, SolverError, cgp, strategies
from solver._analysis import contest
from solver._checking.samples import ALPHABETS
from solver._model.board import board_of_cells
from solver._model.turns import after, supposing
from tests.solver.endgame_cases import ONE_IN_BAG, endgames, make_endgame, minimax

PRE = cgp.loads(ONE_IN_BAG)
FAR_DOWN = (
    "13ER/13HE/2ACOLD7E/3O7F2K/2JAWs4WEB1E/3T1C3ZANIER/3I1R4IN3/3N1O1PRIVY3/2AG1F1A2E4/2G2U1L"
    "EX5/2A1PLASTIDS3/1OIDIA1Y3O3/2NONSUIT1QUIET/7N3T3/7G3HOME BDELRST/ 373/369 0"
)


def outcome(lead):
    return 1 if lead > 0 else 0.5 if lead == 0 else 0


def lead_after(solver, state, move, known):
    """A pass that answers a pass ends the game: else the first would win a look into the bag."""
    state = after(state, move)
    if move != Pass() or state.is_over:
        return minimax(solver, state, known)
    replies = solver.plays(state.board, state.racks[1])
    leads = [minimax(solver, after(state, reply), known) for reply in replies]
    while not state.is_over:
        state = after(state, Pass())
    return min([*leads, state.lead])


@pytest.mark.parametrize(("size", "examples"), [(1, 60), (2, 40), (3, 30)])
def test_pre_endgames_equal_brute_force(size, examples):
    seen = Counter()

    @settings(max_examples=examples)
    @given(endgames(in_bag=size))
    def check(case):
        solver, position = case
        pool, known = Counter(position.unseen) - Counter(position.other_racks[0]), {}
        bags = list(permutations(pool.elements(), size))

        def result(move, drawn):
            return outcome(lead_after(solver, supposing(position, drawn[::-1]), move, known))

        moves = [*solver.plays(position.board, position.rack), Pass()]
        results = {move: [result(move, bag) for bag in bags] for move in moves}
        table = solver.pre_endgame(position, candidates=3, moves=moves[-2:], seconds=600)
        assert table[0].win_chance == pytest.approx(max(map(fmean, results.values())), abs=1e-5)
        assert table.is_best_proven == table[0].is_exact
        ways = comb(pool.total(), size)
        for each in table:
            counts = [ways * results[each.move].count(n) / len(bags) for n in (1, 0.5, 0)]
            assert [each.wins, each.draws, each.losses] == pytest.approx(counts, abs=1e-5)
            is_over = after(supposing(position, bags[0]), each.move).is_over
            assert each.is_exact == (len(each.move.spent) >= size or is_over)
            assert sum(draw.ways for draw in each.losing_draws) == pytest.approx(
                each.losses, abs=1e-4
            )
            for draw in each.losing_draws:
                state = supposing(position, draw.tiles[::-1])
                assert lead_after(solver, state, each.move, known) < 0
                if draw.reply and not each.move == draw.reply == Pass():
                    assert minimax(solver, after(after(state, each.move), draw.reply), known) < 0
                assert (draw.reply is None, draw.is_exact) == (is_over, each.is_exact)
            seen["mixed"] += 0 < each.wins < ways
            seen["draws"] += each.draws > 0
            seen["leaves tiles"] += not each.is_exact and each.wins > 0
        seen["known tiles"] += bool(position.other_racks[0])
        chances = [each.win_chance for each in table]
        assert chances == sorted(chances, reverse=True)

    check()
    assert all(seen.values()), seen


def test_plays_that_empty_the_bag_have_magpies_counts(enable):
    """`bench/pre_endgames.py` asked MAGPIE, which counts each order of the bag."""
    solver = Solver(enable)
    rows = json.loads(Path(__file__).with_name("magpie-peg.json").read_text(encoding="utf-8"))
    assert {cgp.loads(row["cgp"]).bag_size for row in rows} == {1, 2}
    for row in rows:
        stop, position = threading.Event(), cgp.loads(row["cgp"])

        def named(table, move=row["move"]):
            return next(each for each in table if str(each) == move)

        def watch(table, stop=stop, named=named):
            if named(table).is_exact:
                stop.set()

        how = {"candidates": 1, "seconds": 600, "progress": watch, "stop": stop}
        ours = named(solver.pre_endgame(position, moves=[row["move"]], **how))
        orders = position.bag_size
        assert [orders * each for each in (ours.wins, ours.draws, ours.losses)] == row["counts"]


def test_the_best_play_may_be_far_down_by_equity(enable):
    solver, position = Solver(enable), cgp.loads(FAR_DOWN)
    table = solver.pre_endgame(position, candidates=2, seconds=600)
    assert [(str(c), c.wins, c.losses) for c in table[:1]] == [("1J BELTER", 4, 4)]
    assert table[0].move not in [each.move for each in solver.rank(position, limit=10)]
    assert table.is_best_proven
    assert table.considered == len(solver.plays(position.board, position.rack)) + 1


def test_proven_plays_do_not_prove_that_none_is_better(enable, monkeypatch):
    monkeypatch.setattr(contest, "MOST_CELLS", 20)
    table = Solver(enable).pre_endgame(cgp.loads(FAR_DOWN), candidates=1)
    assert (table[0].is_exact, table.is_best_proven, table[0].wins < 4) == (True, False, True)


def test_a_named_pass_is_only_an_estimate(solver):
    table = solver.pre_endgame(PRE, candidates=1, moves=["pass"])
    assert {each.move == Pass(): each.is_exact for each in table} == {True: False, False: True}


def test_a_named_exchange_is_counted():
    rules = replace(Rules.named("scrabble"), exchange_minimum=1)
    position = cgp.loads(ONE_IN_BAG, rules)
    table = Solver(lexicon.english(), rules).pre_endgame(position, moves=["-L"], seconds=0.2)
    (swap,) = (each for each in table if not isinstance(each.move, Play | Pass))
    assert (swap.wins + swap.draws + swap.losses, swap.is_exact) == (8, False)


@pytest.mark.parametrize("bag", range(1, 7))
@pytest.mark.parametrize("seconds", [0, 0.1])
def test_little_time_still_counts_every_draw(solver, by_bag, bag, seconds):
    table = solver.pre_endgame(by_bag[bag], seconds=seconds)
    counts = [each.wins + each.draws + each.losses for each in table]
    assert counts == pytest.approx([comb(7 + bag, bag)] * 10)
    chances = [each.win_chance for each in table]
    assert chances == sorted(chances, reverse=True) and not table.was_interrupted


def test_no_move_is_looked_at_once_the_time_is_spent(solver):
    """With racks of ten tiles, even a first look at each of them takes seconds in all."""
    table = solver.pre_endgame(PRE, seconds=0)
    assert (table.considered, table.is_best_proven) == (0, False)
    assert strategies.expert(solver, seconds=0)(PRE) == solver.best_move(PRE)


def test_ctrl_c_gives_the_table_so_far(solver):
    def interrupt(_):
        raise KeyboardInterrupt

    table = solver.pre_endgame(PRE, progress=interrupt)
    assert table.was_interrupted
    assert [each.wins + each.draws + each.losses for each in table] == [8] * 10


def test_what_is_not_a_pre_endgame_is_refused(solver, by_bag):
    for position, options, cause in [
        (Position(Board(PRE.rules), "AEINRST"), {}, "one tile in the bag"),
        (by_bag[7], {}, "to 6, not 7"),
        (replace(PRE, rack="AE"), {}, "whole rack"),
        (replace(PRE, other_racks=("Z",)), {}, "cannot be unseen"),
        (PRE, {"candidates": 0}, "candidates"),
        (PRE, {"moves": "pass"}, "list of moves"),
        (PRE, {"moves": ["-A"]}, "bag"),
    ]:
        with pytest.raises(SolverError, match=cause):
            solver.pre_endgame(position, **options)


def test_an_exchange_is_found_where_the_rules_allow_one():
    solver, position = make_endgame(next(iter(ALPHABETS)), Rules.named("wwf").ending, 32, in_bag=1)
    rules = replace(position.rules, exchange_minimum=1)
    position = replace(position, board=board_of_cells(rules, bytes(position.board)))
    best = Solver(solver.words, rules).pre_endgame(position)[0]
    assert (str(best), best.win_chance) == ("-G", 1)


def test_doubtful_draws_are_no_more_than_the_losses(solver, by_bag):
    position = replace(by_bag[3], scores=(300, 420))
    best = solver.pre_endgame(position, candidates=1, seconds=0.1)[0]
    assert 0 < sum(each.ways for each in best.losing_draws) <= best.losses + 1
