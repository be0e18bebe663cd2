"""Honest mistakes in calling the library."""

from dataclasses import replace

import pytest

import lexicon
from solver import (
    Board,
    Game,
    Leaves,
    Position,
    Rules,
    Solver,
    SolverError,
    _pre_endgame,
    cgp,
    gcg,
    strategies,
)
from tests.endgame_cases import ONE_IN_BAG, make, state_of

BOARD = Board(Rules.named("scrabble"))


@pytest.fixture(scope="module")
def english():
    return Solver(lexicon.english())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda s: cgp.loads(None), "CGP line"),
        (lambda s: cgp.loads(ONE_IN_BAG, "scrabble"), "Rules.named"),
        (lambda s: cgp.dumps(BOARD), "Position"),
        (lambda s: gcg.dumps(Game(s)), r"\.record"),
        (lambda s: Game.resume(s, "game.gcg"), "gcg.load"),
        (lambda s: Board.from_text(None, s.rules), "typed board"),
        (lambda s: Board.from_text("", "scrabble"), "Rules.named"),
        (lambda s: Leaves.default("scrabble"), "Rules.named"),
        (lambda s: Leaves.load("leaves.csv", "scrabble"), "Rules.named"),
        (lambda s: strategies.named("greedy", s.words), "Solver"),
        (lambda s: strategies.named(None, s), "name"),
        (lambda s: Position(BOARD, "A", 5), "scores"),
        (lambda s: Position(BOARD, "A", (0, 0), None), "other_racks"),
        (lambda s: s.simulate(Position(BOARD, "")), "is empty"),
    ],
)
def test_the_slip_is_named(english, call, cause):
    with pytest.raises(SolverError, match=cause):
        call(english)


def test_a_game_ended_by_scoreless_turns_is_not_analysed(english):
    pre = cgp.loads(ONE_IN_BAG)
    state = make(state_of(pre, pre.unseen[0]), english.best_play(pre.board, pre.rack))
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
    assert seen == {move} == {english.best_move(pre)}
