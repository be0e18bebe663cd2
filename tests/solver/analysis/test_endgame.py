import json
import threading
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

import lexicon
from solver import (
    Pass,
    Play,
    Position,
    Solver,
    SolverError,
    cgp,
)
from solver._analysis import endgame
from solver._kernels.ahead.lines import FULL_DEPTH, Endgame
from solver._model.turns import after, supposing
from solver._solver import player_of
from tests.solver.endgame_cases import ONE_IN_BAG, endgames, minimax, replayed

STUCK = (
    "ABOON10/2EXOTERIC5/7E7/WHANG2V7/I3ORDERER4/E6r1FETID1/N3R2S2BIDET/I2HE1MEMO5/ET1ON2LICK1"
    "V2/1Z1LAP1Y1T2A2/1A1LIE2GAWPS2/1R1ALA3G2T2/3N5O2Y2/1AUDIO3N5/5FUJIS5 SUU?/ 320/330 0"
)
OPEN = (
    "6AIRLIFT1H/5QAT3O1FA/5U5IDOL/3ZOEAE1VOLANT/5U6R2/4DE1SLANGING/4I1XI4C1I/PONGS2REBUYS1B/"
    "4c3HEM3E/4O5PEEK1/4R6N3/3EDUCE3M3/11IDS1/11TOO1/11YEW1 AAENRW?/ 271/351 0"
)
HARD = (
    "YOM1PEED2OPERA/1FAQIR1EBONITE1/3U4I6/1CROW2BLOvIATE/3T1ILIA6/3E4N2GAUM/2DROUKeD1LOWN1/JO"
    "E4HELIX3/2VANG2R6/2I5S6/SNATHS9/2T12/2E12/FUD12/15 CGNSVYZ/ 362/291 0"
)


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


@pytest.fixture(scope="module")
def full_racks(data):
    rows = map(json.loads, (data / "endgames.jsonl").read_text(encoding="utf-8").splitlines())
    return [cgp.loads(row["cgp"]) for row in sorted(rows, key=lambda row: -row["nodes"])[:6]]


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
        hurried = solver.endgame(position, seconds=0)
        result = solver.endgame(position)
        assert (result.spread, result.is_exact) == (value, True)
        assert replayed(solver, position, result.moves) == value
        assert minimax(solver, after(start, result.moves[0])) - start.lead == value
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


def test_ctrl_c_gives_a_whole_line(enable):
    solver, position = Solver(enable), cgp.loads(HARD)
    result = solver.endgame(position, progress=interrupt)
    assert (result.was_interrupted, result.is_exact) == (True, False)
    assert replayed(solver, position, result.moves) == result.spread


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


@settings(max_examples=40)
@given(endgames(), st.integers(1, 4))
def test_other_first_moves_equal_minimax(case, top):
    solver, position = case
    start, known = supposing(position), {}
    moves = [*solver.plays(position.board, position.rack), Pass()]
    values = {move: minimax(solver, after(start, move), known) - start.lead for move in moves}
    found = solver.endgame(position, top=top, moves=moves[-2:])
    assert found.alternatives[0].moves == found.moves
    spreads = [each.spread for each in found.alternatives]
    assert spreads[:top] == sorted(values.values(), reverse=True)[:top]
    assert {each.move for each in found.alternatives} >= set(moves[-2:])
    assert len({each.move for each in found.alternatives}) == len(spreads) <= top + 2
    for each in found.alternatives:
        assert each.is_exact
        assert replayed(solver, position, each.moves) == each.spread == values[each.move]


def test_a_proven_line_owes_nothing_to_threads_or_earlier_searches(enable, full_racks):
    used = Solver(enable)
    for position in full_racks:
        fresh = Solver(enable).endgame(position, jobs=1)
        used.endgame(position, seconds=0.005, top=2)
        assert fresh.is_exact and used.endgame(position, jobs=2) == fresh
        assert replayed(used, position, fresh.moves) == fresh.spread


def test_the_table_is_kept_for_the_next_move(enable, full_racks):
    def nodes(solver, position):
        compiled = player_of(solver).compiled
        table = compiled.transpositions(len(position.rack) + len(position.unseen))
        search = Endgame(compiled.kernel, table, position, position.unseen, 1)
        search.value(FULL_DEPTH, 0, 10**9)
        return search.nodes

    used, position = Solver(enable), full_racks[0]
    following = after(supposing(position), used.endgame(position).move).position
    assert nodes(used, following) < nodes(Solver(enable), following) / 2


def test_a_stuck_tile_is_played_against_slowly(enable):
    solver, position = Solver(enable), cgp.loads(STUCK)
    found = solver.endgame(position, moves=[solver.best_move(position)])
    assert (found.spread, found.is_exact, found.moves[1::2]) == (59, True, (Pass(),) * 3)
    assert len(found.alternatives[1].moves) == 1 and found.alternatives[1].spread < 59
    # The greedy finish alone already takes its time.
    assert len(solver.endgame(position, seconds=0).moves) > 3


def test_only_a_stuck_tile_sets_a_limit_of_its_own(enable, full_racks, monkeypatch):
    monkeypatch.setattr(endgame, "STUCK_SECONDS", 0)
    stuck = cgp.loads(STUCK)
    assert not Solver(enable).endgame(stuck).is_exact
    assert Solver(enable).endgame(stuck, seconds=float("inf")).is_exact
    assert Solver(enable).endgame(full_racks[2]).is_exact


def test_the_winner_is_settled_before_the_spread(enable):
    solver, stop = Solver(enable), threading.Event()
    position = replace(cgp.loads(OPEN), scores=(600, 300))
    found = solver.endgame(position, stop=stop, progress=lambda r: r.is_decided and stop.set())
    assert (found.is_decided, found.is_exact) == (True, False)


def test_a_game_ended_by_scoreless_turns_is_not_analysed(english, pre, late):
    for analyse, position in [
        (english.simulate, pre),
        (english.pre_endgame, pre),
        (english.endgame, late),
    ]:
        assert analyse(replace(position, scoreless_turns=5), seconds=0)
        with pytest.raises(SolverError, match="already over, after 6"):
            analyse(replace(position, scoreless_turns=6), seconds=0)


def test_named_moves_beyond_the_first_few_wait_for_time(enable, full_racks):
    solver, position = Solver(enable), full_racks[2]
    moves = solver.plays(position.board, position.rack)[-30:]
    hurried, whole = (solver.endgame(position, moves=moves, seconds=n) for n in (0, None))
    assert {each.move for each in hurried.alternatives[1:]} == set(moves[:10])
    assert {each.move for each in whole.alternatives[1:] if each.is_exact} == set(moves)


def test_a_phony_that_beats_the_best_move_keeps_its_own_value(english, late):
    class Lenient(Solver):
        def check(self, board, move, *, rack=None):
            return english.check(board, move, rack=rack)

    best = english.endgame(late)
    strict = Lenient(english.words - lexicon.build([best.move.word]))
    legal, phony = strict.analyze(late, moves=[best.move], seconds=None)
    assert legal.spread < phony.spread == best.spread and phony.is_exact
